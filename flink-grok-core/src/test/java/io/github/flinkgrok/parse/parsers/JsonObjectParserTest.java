package io.github.flinkgrok.parse.parsers;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class JsonObjectParserTest {
  private final FieldParser parser = new JsonSettings().newParser();

  @Test
  void givesDottedFieldsAndTheTextOfContainers() {
    assertThat(Parsed.of(parser, " {\"a\":{\"b\":\"\\u00e9\"},\"c\":[1,2],\"d\":null} "))
        .containsExactly("a.b=é", "c=1", "c=2");
    assertThat(Parsed.pairs(parser.containers()))
        .containsExactly("a={\"b\":\"\\u00e9\"}", "c=[1,2]");
  }

  @Test
  void tellsOtherTextFromABrokenObjectAndGoesOn() {
    for (String text : new String[] {"", " ", "plain", "[1]", "7"}) {
      assertThat(Parsed.of(parser, text)).containsExactly("MISS: the text is not a JSON object");
    }
    for (String text : new String[] {"{\"a\":[1],\"b\":\"x", "{\"a\":1} more", "{a}"}) {
      assertThat(Parsed.of(parser, text)).singleElement().asString().startsWith("MALFORMED");
      assertThat(parser.containers().size()).isZero();
    }
    assertThat(Parsed.of(parser, "{\"a\":1}")).containsExactly("a=1");
  }
}
