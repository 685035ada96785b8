package io.github.flinkgrok.breaker.json;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.async.ByteArrayFeeder;
import io.github.flinkgrok.decode.Bytes;
import io.github.flinkgrok.event.Event;
import io.github.flinkgrok.event.Fields;
import io.github.flinkgrok.event.Messages;
import io.github.flinkgrok.event.WantedFields;
import java.io.IOException;
import java.util.regex.Pattern;
import org.apache.flink.annotation.Internal;
import org.jspecify.annotations.Nullable;

/**
 * Reads one JSON value into fields. One non-blocking parser serves event after event.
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

  private static final byte[] SPACE = {' '};
  private static final JsonFactory FACTORY =
      JsonFactory.builder()
          .disable(JsonFactory.Feature.INTERN_FIELD_NAMES)
          .streamReadConstraints(
              StreamReadConstraints.builder().maxStringLength(Integer.MAX_VALUE).build())
          .build();

  private final Bytes values = new Bytes();
  private final JsonName root;
  private @Nullable JsonParser reused;
  private long fed;

  /** From the parser's count of bytes to an index into the event's. */
  private long shift;

  private boolean spaceFed;

  // The current call's text and results.
  private byte[] text = {};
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
   * Adds the fields of valid UTF-8 that has to be an object. They are valid until the next call.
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
    if (event.bytes()[event.start()] < 0) {
      // A new parser would take some of these for a byte-order mark, and a used one would not.
      return "invalid JSON: no value starts with this character";
    }
    return read(
        event.bytes(),
        event.start(),
        event.end(),
        root.child(name),
        event.fields(),
        event.containers());
  }

  private @Nullable String read(
      byte[] bytes, int start, int end, JsonName name, Fields fields, Fields containers) {
    this.text = bytes;
    this.fields = fields;
    this.containers = containers;
    nameCharactersLeft = Math.max(MOST_NAME_CHARACTERS, (long) NAMES_PER_BYTE * (end - start));
    values.clear();
    root.trim();
    try {
      JsonParser parser = reused == null ? FACTORY.createNonBlockingByteArrayParser() : reused;
      reused = null;
      shift = start - fed;
      spaceFed = false;
      feed(parser, bytes, start, end);
      value(parser, next(parser), name, name == root ? NO_NAME : name.text.length());
      for (int i = index(parser); i < end; i++) {
        if (bytes[i] > ' ' || bytes[i] < 0) {
          return "invalid JSON: more text follows the value";
        }
      }
      if (parser.nextToken() == JsonToken.NOT_AVAILABLE) {
        reused = parser;
      }
      return null;
    } catch (IOException e) {
      String cause =
          e instanceof JsonProcessingException json ? json.getOriginalMessage() : e.getMessage();
      return "invalid JSON: "
          + Messages.printable(JACKSON_DETAILS.matcher(String.valueOf(cause)).replaceFirst(""));
    } finally {
      if (reused == null) {
        fed = 0;
      }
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
      while (next(parser) == JsonToken.FIELD_NAME) {
        String key = parser.currentName();
        int length = nameLength == NO_NAME ? key.length() : dottedLength(nameLength, key);
        value(parser, next(parser), name.child(key), length);
      }
    } else {
      for (JsonToken item; (item = next(parser)) != JsonToken.END_ARRAY; ) {
        element(parser, item, name);
      }
    }
    if (name.read) {
      containers.add(name.text, text, start, index(parser));
    }
  }

  private void element(JsonParser parser, JsonToken token, JsonName name) throws IOException {
    if (token.isScalarValue()) {
      scalar(parser, token, name);
      return;
    }
    int start = index(parser) - 1;
    for (int depth = 1; depth > 0; ) {
      JsonToken inner = next(parser);
      depth += inner.isStructStart() ? 1 : inner.isStructEnd() ? -1 : 0;
    }
    if (name.read) {
      fields.add(name.text, text, start, index(parser));
    }
  }

  private void scalar(JsonParser parser, JsonToken token, JsonName name) throws IOException {
    if (name.read && token != JsonToken.VALUE_NULL) {
      int start = values.length();
      char[] chars = parser.getTextCharacters();
      values.add(chars, parser.getTextOffset(), parser.getTextOffset() + parser.getTextLength());
      fields.add(name.text, values.array(), start, values.length());
    }
  }

  private JsonToken next(JsonParser parser) throws IOException {
    JsonToken token = parser.nextToken();
    if (token == JsonToken.NOT_AVAILABLE && !spaceFed) {
      // A number or a word is only complete when something follows it.
      spaceFed = true;
      feed(parser, SPACE, 0, 1);
      token = parser.nextToken();
    }
    if (token == JsonToken.NOT_AVAILABLE) {
      throw new IOException("it ends before the value is complete");
    }
    return token;
  }

  private void feed(JsonParser parser, byte[] bytes, int start, int end) throws IOException {
    ((ByteArrayFeeder) parser.getNonBlockingInputFeeder()).feedInput(bytes, start, end);
    fed += end - start;
  }

  /** The index of the byte after the current token. */
  private int index(JsonParser parser) {
    return (int) (parser.currentLocation().getByteOffset() + shift);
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
