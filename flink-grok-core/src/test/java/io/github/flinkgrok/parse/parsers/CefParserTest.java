package io.github.flinkgrok.parse.parsers;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.StringJoiner;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CefParserTest {
  private static final CefSettings CEF = new CefSettings();

  private static List<String> extension(String text) {
    List<String> fields = Parsed.of(CEF, "CEF:0|v|p|1|id|n|5|" + text);
    return fields.subList(7, fields.size());
  }

  @Test
  void readsTheHeaderAfterAnyPrefix() {
    assertThat(Parsed.of(CEF, "Mar  2 CEF: fw1 CEF: 1|Ac\\|me|W\\\\|1.0||a=b \\n|Very-High|"))
        .containsExactly(
            "cef_version=1",
            "device_vendor=Ac|me",
            "device_product=W\\",
            "device_version=1.0",
            "signature_id=",
            "name=a=b \\n",
            "severity=Very-High");
  }

  @Test
  void aValueKeepsItsSpacesExceptAtTheEndOfTheText() {
    assertThat(extension(" a=x y   b= c= z  ")).containsExactly("a=x y  ", "b=", "c= z");
  }

  @Test
  void onlyAKeyAfterASpaceStartsAPair() {
    assertThat(extension("request=/a?b=1&c=2 msg=x y\\=z | 1 = 1\\nok ad.n[0]=CORP\\jo"))
        .containsExactly("request=/a?b=1&c=2", "msg=x y=z | 1 = 1\nok", "ad.n[0]=CORP\\jo");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      textBlock =
          """
          plain text;                           MISS
          the CEF: format;                      MISS
          Chromium CEF:3 started;               MISS
          CEF:0|v|p;                            MALFORMED: the CEF header has no '|' after its device_product
          CEF:0|v|p|1|id|n|1;                   MALFORMED: the CEF header has no '|' after its severity
          CEF:0|v|p|1|id|a|b|5|src=1;           MALFORMED: the CEF extension does not start with a key
          CEF:0|v|p|1|id|n|5|f=C:\\Users\\nina; MALFORMED: the value of 'f' has both an escape
          """)
  void givesNoFieldsOfTextThatIsNotWhole(String text, String result) {
    assertThat(Parsed.of(CEF, text)).singleElement().asString().startsWith(result);
  }

  @Test
  void readsBackWhatWasWritten() {
    Random random = new Random(3);
    FieldParser parser = CEF.newParser();
    for (int run = 0; run < 3000; run++) {
      StringBuilder header = new StringBuilder("CEF:0|");
      List<String> expected = new ArrayList<>(List.of("cef_version=0"));
      for (String name : CEF.knownFields().subList(1, 7)) {
        String value = Parsed.randomValue(random);
        header.append(value.replace("\\", "\\\\").replace("|", "\\|")).append('|');
        expected.add(name + "=" + value);
      }
      StringJoiner text = new StringJoiner(" ", header, "");
      for (int i = random.nextInt(6); i > 0; i--) {
        String name = Parsed.randomName(random);
        String value = i > 1 ? Parsed.randomValue(random) : Parsed.randomValue(random).strip();
        String escaped = value.replace("\\", "\\\\").replace("=", "\\=");
        text.add(name + "=" + escaped.replace("\n", "\\n").replace("\r", "\\r"));
        expected.add(name + "=" + value);
      }
      assertThat(Parsed.of(parser, text.toString())).as("%s", text).isEqualTo(expected);
    }
  }
}
