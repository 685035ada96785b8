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
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Pattern;
import org.apache.flink.annotation.Internal;
import org.jspecify.annotations.Nullable;

/**
 * Reads one JSON value into fields. One non-blocking parser serves event after event.
 *
 * <p>{@code {"a":{"b":1},"c":[2,{"d":3}],"e":null}} gives {@code a.b=1}, {@code c=2} and {@code
 * c={"d":3}}, and the containers {@code a} and {@code c}.
 */
@Internal
public final class JsonFields {
  /** Without a limit, the dotted names of an event could take the square of its length. */
  private static final int LONGEST_NAME = 512;

  private static final int NAMES_REMEMBERED = 4096;

  /**
   * Jackson's places count from the first event that it has seen, and its settings are not ours.
   */
  private static final Pattern NO_USE =
      Pattern.compile(" \\([^(]*\\[Source: .*|: enable `.*|, from `[^`]*`");

  private static final byte[] SPACE = {' '};
  private static final JsonFactory FACTORY =
      JsonFactory.builder()
          .disable(JsonFactory.Feature.INTERN_FIELD_NAMES)
          .streamReadConstraints(
              StreamReadConstraints.builder().maxStringLength(Integer.MAX_VALUE).build())
          .build();

  private final Bytes values = new Bytes();
  private final Map<String, Map<String, String>> dottedNames = new HashMap<>();
  private int namesRemembered;
  private @Nullable JsonParser reused;
  private long fed;

  /** From the parser's count of bytes to an index into the event's. */
  private long shift;

  private boolean spaceFed;

  /**
   * Adds the fields of the event's text, which are valid until the next call.
   *
   * @param name the value's own name; empty for an object whose keys need no prefix
   * @return what is wrong with the text, or null
   */
  @Nullable String read(Event event, String name) {
    values.clear();
    if (event.bytes()[event.start()] < 0) {
      // A new parser would take some of these for a byte-order mark, and a used one would not.
      return "invalid JSON: no value starts with this character";
    }
    try {
      JsonParser parser = reused == null ? FACTORY.createNonBlockingByteArrayParser() : reused;
      reused = null;
      shift = event.start() - fed;
      spaceFed = false;
      feed(parser, event.bytes(), event.start(), event.end());
      value(parser, next(parser), name, event);
      for (int i = index(parser); i < event.end(); i++) {
        if (event.bytes()[i] > ' ' || event.bytes()[i] < 0) {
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
          + Messages.printable(NO_USE.matcher(String.valueOf(cause)).replaceFirst(""));
    } finally {
      if (reused == null) {
        fed = 0;
      }
    }
  }

  /** Adds the fields of an event that has to be an object. */
  public @Nullable String readObject(Event event) {
    int first = event.start();
    while (first < event.end() - 1 && Character.isWhitespace(event.bytes()[first])) {
      first++;
    }
    return event.bytes()[first] == '{' ? read(event, "") : "not a JSON object";
  }

  private void value(JsonParser parser, JsonToken token, String name, Event event)
      throws IOException {
    if (token.isScalarValue()) {
      scalar(parser, token, name, event.fields());
      return;
    }
    boolean root = name.isEmpty() && parser.getParsingContext().getNestingDepth() == 1;
    int start = root ? 0 : index(parser) - 1;
    if (token == JsonToken.START_OBJECT) {
      while (next(parser) == JsonToken.FIELD_NAME) {
        String key = root ? parser.currentName() : dotted(name, parser.currentName());
        value(parser, next(parser), key, event);
      }
    } else {
      for (JsonToken item; (item = next(parser)) != JsonToken.END_ARRAY; ) {
        element(parser, item, name, event);
      }
    }
    if (!root) {
      event.containers().add(name, event.bytes(), start, index(parser));
    }
  }

  private void element(JsonParser parser, JsonToken token, String name, Event event)
      throws IOException {
    if (token.isScalarValue()) {
      scalar(parser, token, name, event.fields());
      return;
    }
    int start = index(parser) - 1;
    for (int depth = 1; depth > 0; ) {
      JsonToken inner = next(parser);
      depth += inner.isStructStart() ? 1 : inner.isStructEnd() ? -1 : 0;
    }
    event.fields().add(name, event.bytes(), start, index(parser));
  }

  private void scalar(JsonParser parser, JsonToken token, String name, Fields fields)
      throws IOException {
    if (token != JsonToken.VALUE_NULL) {
      int start = values.length();
      char[] chars = parser.getTextCharacters();
      values.add(chars, parser.getTextOffset(), parser.getTextOffset() + parser.getTextLength());
      fields.add(name, values.array(), start, values.length());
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

  private String dotted(String parent, String key) throws IOException {
    if (parent.length() + key.length() >= LONGEST_NAME) {
      throw new IOException("a nested key's dotted name is over " + LONGEST_NAME + " characters");
    }
    if (namesRemembered == NAMES_REMEMBERED) {
      dottedNames.clear();
      namesRemembered = 0;
    }
    Map<String, String> children = dottedNames.computeIfAbsent(parent, unused -> new HashMap<>());
    String name = children.get(key);
    if (name == null) {
      name = parent + "." + key;
      children.put(key, name);
      namesRemembered++;
    }
    return name;
  }
}
