package io.github.flinkgrok.parse.parsers;

import io.github.flinkgrok.breaker.json.JsonFields;

/** Reads one JSON object, as the {@code json} breaker does. */
final class JsonObjectParser extends FieldParser {
  private final JsonFields json = new JsonFields();

  @Override
  ParseResult read(byte[] text, int start, int end) {
    int first = Ascii.skipSpaces(text, start, end);
    if (!Ascii.isAt(text, first, end, '{')) {
      return miss("the text is not a JSON object");
    }
    String fault = json.readObject(text, first, end, fields, containers);
    return fault == null ? ParseResult.HIT : malformed(fault);
  }
}
