package io.github.flinkgrok.regex.text;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnJre;
import org.junit.jupiter.api.condition.JRE;

class UnicodeTableTest {
  @Test
  @EnabledOnJre(JRE.JAVA_17)
  void theResourceIsWhatJava17Knows() {
    assertThat(Unicode.class.getResourceAsStream("unicode.txt")).hasContent(UnicodeTable.text());
  }

  @Test
  void aLetterOfALaterUnicodeIsNoLetterOnAnyJdk() {
    int vithkuqiCapitalA = 0x10570;
    assertThat(Unicode.of("L").contains(vithkuqiCapitalA)).isFalse();
    assertThat(Unicode.of("L").contains('ë')).isTrue();
  }
}
