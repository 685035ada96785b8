package io.github.flinkgrok.breaker.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import io.github.flinkgrok.breaker.text.TextSpan;
import io.github.flinkgrok.decode.Bytes;
import io.github.flinkgrok.event.Event;
import io.github.flinkgrok.event.Fields;
import io.github.flinkgrok.event.Messages;
import io.github.flinkgrok.event.WantedFields;
import io.github.flinkgrok.regex.text.Scan;
import java.io.IOException;
import java.nio.CharBuffer;
import java.nio.charset.CharsetEncoder;
import java.nio.charset.CodingErrorAction;
import java.util.regex.Pattern;
import org.apache.flink.annotation.Internal;
import org.jspecify.annotations.Nullable;

/**
 * Reads one JSON value into fields. One parser serves event after event.
 *
 * <p>{@code {"a":{"b":1},"c":[2,{"d":3}],"e":null}} gives {@code a.b=1}, {@code c=2} and {@code
 * c={"d":3}}, and the containers {@code a} and {@code c}. Keys that nobody reads are checked, but
 * give no field, so whether a text is valid does not depend on what is read.
 */
@Internal
public final class JsonFields {
  /** Without a limit, the dotted names of an event could take the square of its length. */
  private static final int LONGEST_NAME = 512;

  /** The dotted names of one event together, or {@link #NAMES_PER_BYTE} if that is more. */
  private static final int MOST_NAME_CHARACTERS = 8 << 20;

  private static final int NAMES_PER_BYTE = 8;

  /** The name length of the outermost object, whose keys are not dotted. */
  private static final int NO_NAME = -1;

  /** Jackson's positions count from the first event, and users cannot change its settings. */
  private static final Pattern JACKSON_DETAILS =
      Pattern.compile(" \\([^(]*\\[Source: .*|: enable `.*|, from `[^`]*`");

  private static final JsonFactory FACTORY =
      JsonFactory.builder()
          .disable(JsonFactory.Feature.INTERN_FIELD_NAMES)
          .disable(JsonFactory.Feature.CHARSET_DETECTION)
          .streamReadConstraints(
              StreamReadConstraints.builder().maxStringLength(Integer.MAX_VALUE).build())
          .build();

  private final Bytes values = new Bytes();

  /** Makes U+FFFD of half a surrogate pair. */
  private final CharsetEncoder encoder =
      UTF_8
          .newEncoder()
          .onMalformedInput(CodingErrorAction.REPLACE)
          .replaceWith("\uFFFD".getBytes(UTF_8));

  private final JsonName root;
  private @Nullable JsonParser reused;
  private final JsonInput input = new JsonInput();

  // The current call's text and results.
  private byte[] text = {};
  private int textEnd;
  private Fields fields = new Fields();
  private Fields containers = fields;
  private long nameCharactersLeft;

  /** Gives every key. */
  public JsonFields() {
    this(WantedFields.UNKNOWN);
  }

  public JsonFields(WantedFields wanted) {
    root = JsonName.root(wanted);
  }

  /** Adds the fields of an event that has to be an object. */
  public @Nullable String readObject(Event event) {
    return readObject(
        event.bytes(), event.start(), event.end(), event.fields(), event.containers());
  }

  /**
   * Adds the fields of valid UTF-8 that has to be an object. They are valid until the next call,
   * and while the bytes stay as they are.
   *
   * @return what is wrong with the text, or null
   */
  public @Nullable String readObject(
      byte[] bytes, int start, int end, Fields fields, Fields containers) {
    int first = start;
    while (first < end && Character.isWhitespace(bytes[first])) {
      first++;
    }
    return first < end && bytes[first] == '{'
        ? read(bytes, start, end, root, fields, containers)
        : "not a JSON object";
  }

  /** Adds the fields of an event that is any value, as if it were under the key {@code name}. */
  @Nullable String readValue(Event event, String name) {
    return read(
        event.bytes(),
        event.start(),
        event.end(),
        root.child(name, null),
        event.fields(),
        event.containers());
  }

  private @Nullable String read(
      byte[] bytes, int start, int end, JsonName name, Fields fields, Fields containers) {
    this.text = bytes;
    this.textEnd = end;
    this.fields = fields;
    this.containers = containers;
    nameCharactersLeft = Math.max(MOST_NAME_CHARACTERS, (long) NAMES_PER_BYTE * (end - start));
    values.clear();
    root.trim();
    try {
      input.next(bytes, start, end, reused == null);
      JsonParser parser = reused == null ? FACTORY.createParser(input) : reused;
      reused = null;
      value(parser, parser.nextToken(), name, name == root ? NO_NAME : name.text.length());
      parser.finishToken();
      for (int i = index(parser); i < end; i++) {
        if (!TextSpan.isWhite(bytes[i]) && bytes[i] != '\r') {
          return "invalid JSON: more text follows the value";
        }
      }
      reused = parser;
      return null;
    } catch (IOException e) {
      String cause =
          e instanceof JsonProcessingException json ? json.getOriginalMessage() : e.getMessage();
      return "invalid JSON: "
          + Messages.printable(JACKSON_DETAILS.matcher(String.valueOf(cause)).replaceFirst(""));
    }
  }

  private void value(JsonParser parser, JsonToken token, JsonName name, int nameLength)
      throws IOException {
    if (token.isScalarValue()) {
      scalar(parser, token, name);
      return;
    }
    int start = name.read ? index(parser) - 1 : 0;
    if (token == JsonToken.START_OBJECT) {
      JsonName member = null;
      for (String key; (key = parser.nextFieldName()) != null; ) {
        int length = nameLength == NO_NAME ? key.length() : dottedLength(nameLength, key);
        member = name.child(key, member);
        value(parser, parser.nextToken(), member, length);
      }
    } else {
      for (JsonToken item; (item = parser.nextToken()) != JsonToken.END_ARRAY; ) {
        element(parser, item, name);
      }
    }
    if (name.read) {
      containers.add(name.text, text, start, index(parser));
    }
  }

  private void element(JsonParser parser, JsonToken token, JsonName name) throws IOException {
    if (token == JsonToken.VALUE_NULL && name.read) {
      fields.addNull(name.text);
    }
    if (token.isScalarValue()) {
      scalar(parser, token, name);
      return;
    }
    int start = index(parser) - 1;
    for (int depth = 1; depth > 0; ) {
      JsonToken inner = parser.nextToken();
      depth += inner.isStructStart() ? 1 : inner.isStructEnd() ? -1 : 0;
    }
    if (name.read) {
      fields.add(name.text, text, start, index(parser));
    }
  }

  private void scalar(JsonParser parser, JsonToken token, JsonName name) throws IOException {
    if (!name.read || token == JsonToken.VALUE_NULL) {
      return;
    }
    if (token != JsonToken.VALUE_STRING) {
      int start = input.indexOf(parser.currentTokenLocation().getByteOffset());
      fields.add(name.text, text, start, start + parser.getTextLength());
      return;
    }
    // A string without escapes is a view too. The parser still checks it, when it passes over it.
    int start = index(parser);
    int stop = Scan.until(text, start, textEnd, '"', '\\', 0, false);
    if (stop < textEnd && text[stop] == '"') {
      fields.add(name.text, text, start, stop);
    } else {
      unescaped(parser, name);
    }
  }

  private void unescaped(JsonParser parser, JsonName name) throws IOException {
    int start = values.length();
    values.add(
        CharBuffer.wrap(parser.getTextCharacters(), parser.getTextOffset(), parser.getTextLength()),
        encoder);
    fields.add(name.text, values.array(), start, values.length());
  }

  /** The index of the next byte that the parser will look at. */
  private int index(JsonParser parser) {
    return input.indexOf(parser.currentLocation().getByteOffset());
  }

  private int dottedLength(int parentLength, String key) throws IOException {
    int length = parentLength + 1 + key.length();
    if (length > LONGEST_NAME) {
      throw new IOException("a nested key's dotted name is over " + LONGEST_NAME + " characters");
    }
    nameCharactersLeft -= length;
    if (nameCharactersLeft < 0) {
      throw new IOException(
          "the dotted names of its nested keys are over %s Mi characters in all"
              .formatted(MOST_NAME_CHARACTERS >> 20));
    }
    return length;
  }
}
