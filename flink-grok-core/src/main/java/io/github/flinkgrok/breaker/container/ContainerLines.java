package io.github.flinkgrok.breaker.container;

import io.github.flinkgrok.breaker.Envelope;
import io.github.flinkgrok.breaker.json.JsonFields;
import io.github.flinkgrok.breaker.settings.Rule;
import io.github.flinkgrok.breaker.text.BreakerInput;
import io.github.flinkgrok.breaker.text.Emitter;
import io.github.flinkgrok.breaker.text.LineHandler;
import io.github.flinkgrok.breaker.text.TextSpan;
import io.github.flinkgrok.decode.Origin;
import io.github.flinkgrok.decode.Stage;
import io.github.flinkgrok.decode.StageState;
import io.github.flinkgrok.event.Event;
import io.github.flinkgrok.event.Fields;
import io.github.flinkgrok.regex.text.Scan;
import java.util.function.Function;
import org.apache.flink.annotation.Internal;

/** Unwraps a container runtime's lines, and gives stdout and stderr a breaker each. */
@Internal
public final class ContainerLines implements LineHandler {
  private final Envelope envelope;
  private final Emitter emitter;
  private final ContainerStream stdout;
  private final ContainerStream stderr;
  private final JsonFields json = new JsonFields();

  /** {@code emitter} is for what is wrong with the envelope. */
  public ContainerLines(
      BreakerInput input, Origin origin, Rule lineRule, Function<Origin, Stage> breaker) {
    this.envelope = input.decoding.envelope();
    this.emitter = new Emitter(input, origin, lineRule);
    this.stdout = new ContainerStream(input, origin, lineRule, breaker);
    this.stderr = new ContainerStream(input, origin, lineRule, breaker);
  }

  @Override
  public void line(TextSpan line) {
    if (line.isBlank()) {
      return;
    }
    if (envelope == Envelope.CRI) {
      cri(line);
    } else {
      docker(line);
    }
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
      (out ? stdout : stderr)
          .add(line, bytes, Math.min(afterTags + 1, end), end, bytes[tags] == 'F');
    } else if (end > line.start) {
      emitter.malformed(line, "not a CRI line, which is: time, stdout or stderr, F or P, text");
    }
  }

  private void docker(TextSpan line) {
    if (line.end - line.start == 1 && line.bytes[line.start] == '\r') {
      return;
    }
    Event event = emitter.open(line);
    if (event == null) {
      return;
    }
    String fault = json.readObject(event);
    Fields fields = event.fields();
    int log = indexOf(fields, "log");
    if (fault != null || log < 0) {
      emitter.malformed(line, "not a Docker log line: " + (fault == null ? "no 'log' key" : fault));
      return;
    }
    int stream = indexOf(fields, "stream");
    boolean err =
        stream >= 0
            && Scan.startsWith(
                fields.bytes(stream), fields.start(stream), fields.end(stream), "stderr");
    byte[] text = fields.bytes(log);
    int end = fields.end(log);
    boolean whole = end > fields.start(log) && text[end - 1] == '\n';
    (err ? stderr : stdout).add(line, text, fields.start(log), whole ? end - 1 : end, whole);
  }

  private static int indexOf(Fields fields, String name) {
    for (int i = 0; i < fields.size(); i++) {
      if (fields.name(i).equals(name)) {
        return i;
      }
    }
    return -1;
  }

  @Override
  public void piece(TextSpan piece, boolean first, boolean last) {
    emitter.tooLong(piece);
  }

  @Override
  public void flush(boolean last) {
    boolean errFirst = stderr.heldOffset() < stdout.heldOffset();
    (errFirst ? stderr : stdout).flush(last);
    (errFirst ? stdout : stderr).flush(last);
  }

  public void flushQuiet(long offset) {
    stdout.flushIfQuiet(offset);
    stderr.flushIfQuiet(offset);
  }

  /** The streams keep places of their own, so this is an offset in the input, not a position. */
  public long heldOffset() {
    return Math.min(stdout.heldOffset(), stderr.heldOffset());
  }

  @Override
  public void state(StageState state) {
    stdout.state(state);
    stderr.state(state);
  }
}
