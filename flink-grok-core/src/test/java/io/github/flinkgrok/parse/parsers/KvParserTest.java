package io.github.flinkgrok.parse.parsers;

import static io.github.flinkgrok.parse.parsers.Parsed.KV;
import static io.github.flinkgrok.parse.parsers.Parsed.LOGFMT;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.node.TextNode;
import io.github.flinkgrok.parse.BareWords;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.StringJoiner;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class KvParserTest {
  private static KvSettings separators(String pair, String value) {
    return Parsed.kv(pair, value, "", BareWords.VALUE);
  }

  @Test
  void logfmtKeepsWhatIsInQuotesAndAfterTheFirstSeparator() {
    assertThat(
            Parsed.of(
                LOGFMT, "msg=\"said \\\"no\\\" to user=bob\" path=/a?x=1 retry empty= a.b-c=1"))
        .containsExactly(
            "msg=said \"no\" to user=bob", "path=/a?x=1", "retry=true", "empty=", "a.b-c=1");
  }

  @Test
  void bareWordsFollowTheSetting() {
    String text = "at start a=Main  System b='x' lost c= late \"d=1 e\"\r\n";
    assertThat(Parsed.of(KV, text)).containsExactly("a=Main  System", "b=x", "c=late \"d=1 e\"");
    assertThat(Parsed.of(Parsed.kv("", "=", "", BareWords.SKIP), text))
        .containsExactly("a=Main", "b=x", "c=");
  }

  @Test
  void aNameMayBeQuotedOrRepeated() {
    assertThat(Parsed.of(LOGFMT, "\"a b\"=1 c=2 c=3")).containsExactly("a b=1", "c=2", "c=3");
    assertThat(Parsed.of(LOGFMT, "\"a\\\"b\"=1")).containsExactly("a\"b=1");
  }

  @Test
  void separatorsAreLiteralTexts() {
    assertThat(Parsed.of(separators(",", ":"), " a : 1 ,b:x, y,,c: \"p,q\" , d:"))
        .containsExactly("a=1", "b=x, y", "c=p,q", "d=");
    assertThat(Parsed.of(separators("\t", "="), "a=\tb=x y")).containsExactly("a=", "b=x y");
    assertThat(Parsed.of(separators("", ": "), "at: 10:30 to: x y"))
        .containsExactly("at=10:30", "to=x y");
    assertThat(Parsed.of(separators("¦¦", "→"), "a→1¦2¦¦b←→3")).containsExactly("a=1¦2", "b←=3");
  }

  @Test
  void anyOfSeveralSeparatorsCounts() {
    KvSettings query =
        new KvSettings(List.of("?", "&"), List.of("=", "=>"), "", BareWords.SKIP, false);
    assertThat(Parsed.of(query, "/path?a=1&&b=>2&c")).containsExactly("a=1", "b=2");
  }

  @Test
  void bracketsEncloseAValueOnlyIfTheyEndIt() {
    KvSettings brackets = new KvSettings(List.of(), List.of("="), "", BareWords.VALUE, true);
    assertThat(Parsed.of(brackets, "a=<x y=1> b=[::1]:80 c=(open d=[]"))
        .containsExactly("a=x y=1", "b=[::1]:80", "c=(open", "d=");
  }

  @Test
  void trimDropsWholeCharactersFromBothEnds() {
    assertThat(
            Parsed.of(Parsed.kv("", "=", "<>,«", BareWords.VALUE), "to=<a,b>, q=\"x\", r=«ë« s=<>"))
        .containsExactly("to=a,b", "q=x", "r=ë", "s=");
  }

  @Test
  void resolvesTheEscapesOfJsonAndGo() {
    assertThat(
            Parsed.of(
                KV,
                "a=\"\\u00e9\\ud83d\\ude00\\U0001F600\\xC3\\xAB\\/\\t\" b=\"CORP\\jo\" c=C:\\temp"))
        .containsExactly("a=é😀😀ë/\t", "b=CORP\\jo", "c=C:\\temp");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          just words               | MISS: the text has no pair
          ``                       | MISS: the text has no pair
          =1 a = b                 | MISS: the text has no pair
          a 5 "inch nail           | MISS: a quote is not closed
          a=1 "b=2                 | MALFORMED: a quote is not closed
          a=1 b="x y               | MALFORMED: the value of 'b' has no closing quote
          a=1 b='x\\'              | MALFORMED: the value of 'b' has no closing quote
          a="x\\                   | MALFORMED: the value of 'a' has no closing quote
          a="said "hi" there"      | MALFORMED: the value of 'a' has text after its closing quote
          a="\\u12"                | MALFORMED: the value of 'a' has a \\u escape
          a="\\ud83d"              | MALFORMED: the value of 'a' has a \\u escape
          a="\\U00110000"          | MALFORMED: the value of 'a' has a \\U escape
          a="\\xC3"                | MALFORMED: the value of 'a' has \\x escapes that are not UTF-8
          a="C:\\Windows\\temp"    | MALFORMED: the value of 'a' has both an escape
          """)
  void givesNoFieldsOfTextThatIsNotWhole(String text, String result) {
    assertThat(Parsed.of(KV, text)).singleElement().asString().startsWith(result);
    assertThat(Parsed.of(LOGFMT, text)).singleElement().asString().startsWith(result);
  }

  @Test
  void refusesSeparatorsThatCannotWork() {
    assertThatThrownBy(() -> separators(";", "")).hasMessageContaining("must not be empty");
    assertThatThrownBy(() -> separators("=", "=")).hasMessageContaining("both '='");
  }

  @Test
  void randomTextPassesTheFuzzTargetsChecks() {
    Random random = new Random(6);
    List<String> pieces =
        List.of("a=", "bc=1", " ", " ", "d", "\"", "\"x y\"", "'", "\\", "\t", "=");
    for (int run = 0; run < 1500; run++) {
      StringBuilder text = new StringBuilder();
      random.ints(random.nextInt(10), 0, pieces.size()).forEach(i -> text.append(pieces.get(i)));
      ParserFuzz.run(run % 2 == 0 ? "kv" : "logfmt", text.toString().getBytes(UTF_8));
    }
  }

  /** logfmt's writers quote a value as a JSON string, if it needs quotes. */
  @Test
  void logfmtReadsBackWhatWasWritten() {
    Random random = new Random(1);
    FieldParser parser = LOGFMT.newParser();
    for (int run = 0; run < 3000; run++) {
      StringJoiner text = new StringJoiner(" ");
      List<String> expected = new ArrayList<>();
      for (int i = random.nextInt(6); i >= 0; i--) {
        String name = Parsed.randomName(random);
        boolean bare = i > 0 && random.nextInt(5) == 0;
        String value = bare ? "true" : Parsed.randomValue(random);
        boolean plain = value.matches("(?!')[^\\x00- =\"]*");
        text.add(bare ? name : name + "=" + (plain ? value : new TextNode(value).toString()));
        expected.add(name + "=" + value);
      }
      assertThat(Parsed.of(parser, text.toString())).as("%s", text).isEqualTo(expected);
    }
  }

  @ParameterizedTest
  @CsvSource({"'',=", "';',:", "', ',=>", "'\t',="})
  void kvReadsBackWhatWasWritten(String pairSeparator, String valueSeparator) {
    Random random = new Random(2);
    FieldParser parser = separators(pairSeparator, valueSeparator).newParser();
    for (int run = 0; run < 2000; run++) {
      StringJoiner text = new StringJoiner(pairSeparator.isEmpty() ? " " : pairSeparator);
      List<String> expected = new ArrayList<>();
      for (int i = random.nextInt(6); i >= 0; i--) {
        String name = Parsed.randomName(random);
        String value = Parsed.randomValue(random);
        String quote = random.nextBoolean() ? "\"" : "'";
        String quoted = quote + value.replace("\\", "\\\\").replace(quote, "\\" + quote) + quote;
        boolean plain = value.matches("[^\\s\"'=:;,]+( +[^\\s\"'=:;,]+)*");
        text.add(name + valueSeparator + (plain ? value : quoted));
        expected.add(name + "=" + value);
      }
      assertThat(Parsed.of(parser, text.toString())).as("%s", text).isEqualTo(expected);
    }
  }
}
