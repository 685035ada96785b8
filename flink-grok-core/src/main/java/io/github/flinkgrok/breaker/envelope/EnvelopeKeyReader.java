package io.github.flinkgrok.breaker.envelope;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.flinkgrok.breaker.json.JsonFields;
import io.github.flinkgrok.breaker.settings.Decoding;
import io.github.flinkgrok.breaker.text.TextSpan;
import io.github.flinkgrok.decode.Bytes;
import io.github.flinkgrok.event.Fields;
import io.github.flinkgrok.event.WantedFields;
import io.github.flinkgrok.regex.text.Scan;
import java.nio.charset.Charset;
import java.util.List;
import java.util.Set;
import org.apache.flink.annotation.Internal;
import org.jspecify.annotations.Nullable;

/** Reads which source a shipper's message is from, and no other key of it. For one thread. */
@Internal
public final class EnvelopeKeyReader {
  private final List<String> keys;
  private final Charset charset;
  private final JsonFields json;
  private final Fields fields = new Fields();
  private final Fields containers = new Fields();
  private final Bytes joined = new Bytes();

  public EnvelopeKeyReader(Decoding decoding) {
    keys = decoding.envelopeKeys();
    charset = Charset.forName(decoding.charset());
    json = new JsonFields(new WantedFields(Set.of(), Set.copyOf(keys)));
  }

  /**
   * The values of {@code envelope.key}, with commas between them and a backslash before each comma
   * and backslash in them. A missing value is empty.
   *
   * @return null if the message is no JSON object
   */
  public @Nullable String keyOf(byte[] message) {
    byte[] text = message;
    if (!charset.equals(UTF_8) || Scan.invalid(text, 0, text.length) < text.length) {
      text = new String(message, charset).getBytes(UTF_8);
    }
    int start = new TextSpan().set(text, 0, text.length, 0, 0).afterByteOrderMark();
    return isObject(text, start, text.length) ? keyOf(fields, containers) : null;
  }

  boolean isObject(byte[] bytes, int start, int end) {
    fields.clear();
    containers.clear();
    return json.readObject(bytes, start, end, fields, containers) == null;
  }

  String keyOf(Fields values, Fields subtrees) {
    joined.clear();
    for (int i = 0; i < keys.size(); i++) {
      if (i > 0) {
        joined.add(',');
      }
      Fields from = subtrees.indexOf(keys.get(i)) >= 0 ? subtrees : values;
      int index = from.indexOf(keys.get(i));
      if (index >= 0) {
        addEscaped(from.bytes(index), from.start(index), from.end(index));
      }
    }
    return joined.text();
  }

  private void addEscaped(byte[] bytes, int start, int end) {
    int rest = start;
    for (int i = start; (i = Scan.until(bytes, i, end, ',', '\\', 0, false)) < end; i++) {
      joined.add(bytes, rest, i);
      joined.add('\\');
      rest = i;
    }
    joined.add(bytes, rest, end);
  }
}
