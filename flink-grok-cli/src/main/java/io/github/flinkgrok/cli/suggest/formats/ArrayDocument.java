package io.github.flinkgrok.cli.suggest.formats;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A JSON object around an array of objects.
 *
 * @param array the dotted name of the longest such array
 * @param shortValues the keys at the root whose values are small enough to copy into each element
 * @param otherKeys the dotted names of all else
 */
record ArrayDocument(String array, List<String> shortValues, List<String> otherKeys) {
  private static final int MAX_COPIED = 20;
  private static final int MAX_COPIED_LENGTH = 200;
  private static final int MAX_DEPTH = 10;
  private static final String KEY = "[\\w@-]{1,100}";

  /** Of the first document in a text, which may be cut off. */
  static Optional<ArrayDocument> of(String text) {
    KeyScan scan = new KeyScan();
    try (JsonParser json = new JsonFactory().createParser(text)) {
      if (json.nextToken() == JsonToken.START_OBJECT) {
        scan.object(json, "", 1);
      }
    } catch (IOException cutOff) {
      // Keep what was read. The breaker reports the damage.
    }
    return scan.objectsIn.entrySet().stream()
        .max(Map.Entry.comparingByValue())
        .map(Map.Entry::getKey)
        .map(
            array ->
                new ArrayDocument(
                    array,
                    scan.shortValues,
                    scan.otherKeys.stream().filter(key -> !key.equals(array)).toList()));
  }

  private static final class KeyScan {
    final Map<String, Integer> objectsIn = new LinkedHashMap<>();
    final List<String> shortValues = new ArrayList<>();
    final List<String> otherKeys = new ArrayList<>();

    void object(JsonParser json, String prefix, int depth) throws IOException {
      while (json.nextToken() == JsonToken.FIELD_NAME) {
        boolean plain = json.currentName().matches(KEY);
        String name = prefix + json.currentName();
        JsonToken value = json.nextToken();
        if (plain && value == JsonToken.START_OBJECT && depth < MAX_DEPTH) {
          object(json, name + ".", depth + 1);
        } else if (plain && depth == 1 && value.isScalarValue() && mayCopy(json)) {
          shortValues.add(name);
        } else {
          otherKeys.add(name);
          if (plain && value == JsonToken.START_ARRAY) {
            array(json, name);
          } else {
            json.skipChildren();
          }
        }
      }
    }

    private boolean mayCopy(JsonParser json) throws IOException {
      return shortValues.size() < MAX_COPIED && json.getTextLength() <= MAX_COPIED_LENGTH;
    }

    private void array(JsonParser json, String name) throws IOException {
      while (json.nextToken() != JsonToken.END_ARRAY) {
        if (json.currentToken() == JsonToken.START_OBJECT) {
          objectsIn.merge(name, 1, Integer::sum);
        }
        json.skipChildren();
      }
    }
  }
}
