package io.github.flinkgrok.breaker;

import static io.github.flinkgrok.config.BreakerSpecs.spec;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class HeaderTest {
  private static final String HEADER = "breaker=header";

  @Test
  void aNewHeaderInMidFileIsFollowed() {
    String log =
        "#Version: 1.0\r\n#Fields: c-ip cs(User-Agent) \r\n192.0.2.1 \"a b\"\r\n#Fields: n c-ip\r\n404 -\r\n";
    assertThat(Output.of(log, HEADER).fields())
        .containsExactly("c_ip=192.0.2.1 cs_User_Agent_=a b", "n=404");
  }

  @Test
  void anUnreadableFieldsLineEndsTheEarlierOne() {
    byte[] file = "#Fields: a\n#Fields: é\n1".getBytes(ISO_8859_1);
    assertThat(Output.of(file, spec(HEADER)).fields()).endsWith("malformed!1");
  }

  @Test
  void tabsDivideValuesThatHoldSpacesOrNothing() {
    assertThat(Output.of("#Fields: a b c\nx y\t\t-\n", HEADER).fields())
        .containsExactly("a=x y b=");
  }

  @Test
  void zeekNamesItsSeparator() {
    String log = "#separator \\x7c\n#fields|ts|id.orig_h\n#types|time|addr\n1.5|a b\n#close|x\n";
    assertThat(Output.of(log, HEADER, "breaker.clean-fields=false").fields())
        .containsExactly("ts=1.5 id.orig_h=a b");
  }

  @Test
  void zeeksSetsEmptyFieldsAndEscapesAreRead() {
    String log =
        """
        #separator \\x7c
        #set_separator|;
        #empty_field|EMPTY
        #unset_field|NONE
        #fields|s|v
        #types|string|set[string]
        a\\x7cb\\\\x41 \\xc3\\xa9|x\\x3by;EMPTY;NONE;z,z
        EMPTY|EMPTY
        \\x45MPTY|NONE
        -|"q"
        \\xff\\x00\\|\\x4
        #fields|s|v
        NONE|a;b
        """;
    Output output = Output.of(log, HEADER);
    assertThat(output.fields())
        .containsExactly(
            "s=a|b\\x41 é v=x;y v= v=NULL v=z,z",
            "s=",
            "s=EMPTY",
            "s=- v=\"q\"",
            "s=\\xff\\x00\\ v=\\x4",
            "v=a;b");
    assertThat(output.each(item -> String.join(" ", item.containers())))
        .containsExactly("v=x\\x3by;EMPTY;NONE;z,z", "v=", "", "v=\"q\"", "v=\\x4", "");
  }

  @ParameterizedTest
  @ValueSource(strings = {" ", "\t", "  "})
  void w3cDoublesAQuoteWithinQuotes(String blank) {
    String log = "#Fields: a b\n\"say \"\"hi\"\" there\"~\"\"\n5\"~\"open\n".replace("~", blank);
    assertThat(Output.of(log, HEADER).fields())
        .containsExactly("a=say \"hi\" there b=", "a=5\" b=\"open");
  }

  @Test
  void aDelimiterThatIsTooCostlyToFindIsAReject() {
    String log = "#Fields: a\n" + "a".repeat(100) + "!";
    assertThat(Output.of(log, HEADER, "breaker.delimiter-regex=(a|aa)+\\1$,?").firstError())
        .contains("match-limit", "grok.breaker.delimiter-regex");
  }

  @Test
  void theRegexesCanBeSet() {
    Output output =
        Output.of(
            "% note\n%names a, b\n#1 ,NULL\n",
            HEADER,
            "breaker.header-line-regex=^%",
            "breaker.fields-line-regex=^%names (.*)",
            "breaker.delimiter-regex= *, *",
            "breaker.null-field-val=NULL");
    assertThat(output.fields()).containsExactly("a=#1");
  }

  @Test
  void rowsWithoutAHeaderOrOfTheWrongLengthAreRejected() {
    assertThat(Output.of("1 2\n#Fields: a b\n1\n1 2\n", HEADER).fields())
        .containsExactly("malformed!1 2", "malformed!1", "a=1 b=2");
  }

  @ParameterizedTest
  @ValueSource(strings = {",", ", ", ";", "|", " | "})
  void anotherDelimiterIsAskedFor(String delimiter) {
    Output output = Output.of("#Fields: a~b\n1~2".replace("~", delimiter), HEADER);
    assertThat(output.fields()).hasSize(2).allMatch(each -> each.startsWith("malformed!"));
    assertThat(output.firstError()).contains("grok.breaker.delimiter-regex");
  }

  @Test
  void aLaterNameMayHoldAComma() {
    assertThat(Output.of("#Fields: a b,c\n1 2", HEADER).fields()).containsExactly("a=1 b_c=2");
  }

  @Test
  void aDelimiterMayTrailEveryLine() {
    assertThat(Output.of("#Fields: a\tb\t\nx y\t1\t", HEADER).fields())
        .containsExactly("a=x y b=1");
    assertThat(Output.of("#Fields: a b \n1 2 ", HEADER, "breaker.delimiter-regex=\\s+").fields())
        .containsExactly("a=1 b=2");
  }
}
