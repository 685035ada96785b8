package io.github.flinkgrok.convert.source;

import static io.github.flinkgrok.event.Messages.printable;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.dataformat.yaml.YAMLFactory;
import com.fasterxml.jackson.dataformat.yaml.YAMLParser;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** Reads JSON and YAML. JSON may have comments, and may be a fragment without its outer braces. */
public final class Documents {
  private static final Pattern START_OF_JSON = Pattern.compile("[\\[{]");
  private static final Pattern START_OF_FRAGMENT = Pattern.compile("\"[^\"\\n]*\"\\s*:\\s*[{\"]");
  private static final JsonFactory JSON =
      JsonFactory.builder()
          .enable(JsonReadFeature.ALLOW_JAVA_COMMENTS, JsonReadFeature.ALLOW_YAML_COMMENTS)
          .enable(JsonReadFeature.ALLOW_UNQUOTED_FIELD_NAMES, JsonReadFeature.ALLOW_TRAILING_COMMA)
          .build();

  private final SourceFile file;
  private final JsonParser parser;

  private Documents(SourceFile file, JsonParser parser) {
    this.file = file;
    this.parser = parser;
  }

  /** The file's one value, whose key is the file's name without its extension. */
  public static ConfigNode read(SourceFile file) {
    try (JsonParser parser = open(file)) {
      Documents reader = new Documents(file, parser);
      String name = new File(file.name()).getName().replaceFirst("(?<=.)\\.[^.]*$", "");
      if (parser.nextToken() == null) {
        throw file.line(1).refuse("The file is empty", "Give one with a configuration");
      }
      ConfigNode root = reader.value(name, reader.here(), 0);
      if (parser.nextToken() != null) {
        throw reader.here().refuse("A second document starts here", "Put it in a file of its own");
      }
      return root;
    } catch (JsonProcessingException e) {
      String cause =
          e.getOriginalMessage()
              .replaceAll("\\(start marker at .*|\\(for \\w+ starting at .*", "")
              .replaceAll("[\\s^]*\n[\\s^]*", " ");
      throw file.line(e.getLocation() == null ? 1 : e.getLocation().getLineNr())
          .refuse("This is not valid JSON or YAML: " + printable(cause.strip()), "Correct it");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static JsonParser open(SourceFile file) throws IOException {
    // YAML may quote its keys too.
    if (file.startsWith(START_OF_FRAGMENT) && !file.name().matches("(?is).*\\.ya?ml")) {
      return JSON.createParser("{" + file.text() + "\n}");
    }
    return (file.startsWith(START_OF_JSON) ? JSON : new YAMLFactory()).createParser(file.text());
  }

  private ConfigNode value(String key, Line line, int depth) throws IOException {
    if (depth > SourceFile.DEEPEST) {
      throw line.refuse("Values nest more than " + SourceFile.DEEPEST + " deep", "Flatten them");
    }
    if (parser instanceof YAMLParser yaml && yaml.isCurrentAlias()) {
      throw line.refuse("A YAML alias is not supported", "Write its value out");
    }
    JsonToken start = parser.currentToken();
    if (!start.isStructStart()) {
      return new ConfigNode.Scalar(key, line, parser.getText());
    }
    List<ConfigNode> values = new ArrayList<>();
    while (!parser.nextToken().isStructEnd()) {
      Line at = here();
      String name = key;
      if (start == JsonToken.START_OBJECT) {
        name = parser.currentName();
        parser.nextToken();
      }
      if (parser.currentToken() != JsonToken.VALUE_NULL) {
        values.add(value(name, at, depth + 1));
      }
    }
    return start == JsonToken.START_OBJECT
        ? ConfigNode.Entries.of(key, line, values)
        : new ConfigNode.Items(key, line, values);
  }

  private Line here() {
    return file.line(parser.currentTokenLocation().getLineNr());
  }
}
