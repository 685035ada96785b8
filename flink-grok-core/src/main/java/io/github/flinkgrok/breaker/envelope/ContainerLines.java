package io.github.flinkgrok.breaker.envelope;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.flinkgrok.breaker.Envelope;
import io.github.flinkgrok.breaker.json.JsonFields;
import io.github.flinkgrok.breaker.settings.Rule;
import io.github.flinkgrok.breaker.text.BreakerInput;
import io.github.flinkgrok.breaker.text.Emitter;
import io.github.flinkgrok.breaker.text.TextSpan;
import io.github.flinkgrok.decode.Origin;
import io.github.flinkgrok.decode.Stage;
import io.github.flinkgrok.decode.StageState;
import io.github.flinkgrok.event.Event;
import io.github.flinkgrok.event.Fields;
import io.github.flinkgrok.event.WantedFields;
import io.github.flinkgrok.regex.text.Scan;
import java.util.Set;
import java.util.function.Function;
import org.apache.flink.annotation.Internal;
import org.jspecify.annotations.Nullable;

/** Unwraps a container runtime's lines, and gives stdout and stderr a breaker each. */
@Internal
public final class ContainerLines implements EnvelopeLines {
  public static final String TIME = "time";
  public static final String STREAM = "stream";

  private static final String LOG = "log";
  private static final byte[] STDOUT = "stdout".getBytes(UTF_8);
  private static final byte[] STDERR = "stderr".getBytes(UTF_8);

  /** Longer text is no time, and is not kept. */
  private static final int LONGEST_TIME = 64;

  private final Envelope envelope;
  private final Emitter emitter;
  private final WrappedStream stdout;
  private final WrappedStream stderr;
  private final JsonFields json =
      new JsonFields(new WantedFields(Set.of(), Set.of(LOG, TIME, STREAM)));
  private final TextSpan time = new TextSpan();

  /** The stream whose breaker is running; null between lines. */
  private @Nullable WrappedStream active;

  /** {@code emitter} is for what is wrong with the envelope. */
  public ContainerLines(
      BreakerInput input, Origin origin, Rule lineRule, Function<Origin, Stage> breaker) {
    this.envelope = input.decoding.envelope();
    this.emitter = new Emitter(input, origin, lineRule);
    this.stdout = new WrappedStream(input, origin, lineRule, breaker);
    this.stderr = new WrappedStream(input, origin, lineRule, breaker);
  }

  @Override
  public void line(TextSpan line) {
    if (line.isBlankBeforeCr()) {
      return;
    }
    if (envelope == Envelope.CRI) {
      cri(line);
    } else {
      docker(line);
    }
    active = null;
  }

  private void cri(TextSpan line) {
    byte[] bytes = line.bytes;
    int end = bytes[line.end - 1] == '\r' ? line.end - 1 : line.end;
    int afterTime = Scan.until(bytes, line.start, end, ' ');
    boolean out = Scan.startsWith(bytes, afterTime, end, " stdout ");
    int tags = afterTime + " stdout ".length();
    int afterTags = tags < end ? Scan.until(bytes, tags, end, ' ') : end;
    if ((out || Scan.startsWith(bytes, afterTime, end, " stderr "))
        && afterTags > tags
        && (bytes[tags] == 'F' || bytes[tags] == 'P')
        && (afterTags == tags + 1 || bytes[tags + 1] == ':')) {
      active = out ? stdout : stderr;
      active.add(
          line,
          time(bytes, line.afterByteOrderMark(), afterTime),
          bytes,
          Math.min(afterTags + 1, end),
          end,
          bytes[tags] == 'F');
    } else {
      emitter.malformed(line, "not a CRI line, which is: time, stdout or stderr, F or P, text");
    }
  }

  private void docker(TextSpan line) {
    Event event = emitter.open(line);
    if (event == null) {
      return;
    }
    String fault = json.readObject(event);
    Fields fields = event.fields();
    int log = fields.indexOf(LOG);
    if (fault != null || log < 0) {
      emitter.malformed(line, "not a Docker log line: " + (fault == null ? "no 'log' key" : fault));
      return;
    }
    int stream = fields.indexOf(STREAM);
    boolean err =
        stream >= 0
            && Scan.startsWith(
                fields.bytes(stream), fields.start(stream), fields.end(stream), "stderr");
    byte[] text = fields.bytes(log);
    int end = fields.end(log);
    boolean whole = end > fields.start(log) && text[end - 1] == '\n';
    int at = fields.indexOf(TIME);
    TextSpan label =
        at < 0 ? time(text, 0, 0) : time(fields.bytes(at), fields.start(at), fields.end(at));
    active = err ? stderr : stdout;
    active.add(line, label, text, fields.start(log), whole ? end - 1 : end, whole);
  }

  private TextSpan time(byte[] bytes, int start, int end) {
    boolean plausible =
        end - start <= LONGEST_TIME && Scan.controlOrNonAscii(bytes, start, end) == end;
    return time.set(bytes, start, plausible ? end : start, 0, 0);
  }

  @Override
  public void addFields(Event event) {
    if (active == null) {
      return;
    }
    Fields fields = event.envelopeFields();
    TextSpan label = active.label(event);
    if (label.start < label.end) {
      event.setRuntimeTime(fields.size());
      fields.add(TIME, label.bytes, label.start, label.end);
    }
    byte[] stream = active == stdout ? STDOUT : STDERR;
    fields.add(STREAM, stream, 0, stream.length);
  }

  @Override
  public void piece(TextSpan piece, boolean first, boolean last) {
    emitter.tooLong(piece);
  }

  @Override
  public void flush(boolean last) {
    boolean errFirst = stderr.heldOffset() < stdout.heldOffset();
    flush(errFirst ? stderr : stdout, last);
    flush(errFirst ? stdout : stderr, last);
  }

  private void flush(WrappedStream stream, boolean last) {
    active = stream;
    stream.flush(last);
    active = null;
  }

  @Override
  public void flushQuiet(long offset) {
    if (stdout.isQuietSince(offset)) {
      flush(stdout, false);
    }
    if (stderr.isQuietSince(offset)) {
      flush(stderr, false);
    }
  }

  @Override
  public long heldOffset() {
    return Math.min(stdout.heldOffset(), stderr.heldOffset());
  }

  @Override
  public void state(StageState state) {
    active = null;
    stdout.state(state);
    stderr.state(state);
  }
}
