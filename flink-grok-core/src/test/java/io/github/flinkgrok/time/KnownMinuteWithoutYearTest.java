package io.github.flinkgrok.time;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class KnownMinuteWithoutYearTest {
  @ParameterizedTest
  @EnumSource
  void aParserInUseAgreesWithANewOneWhereverTheReferenceMoves(TimeParser.Target target) {
    TimeFormat format = TimeFormat.of(List.of(), ZoneId.of("Pacific/Auckland"), Locale.ENGLISH);
    TimeParser used = format.newParser();
    Random random = new Random(1);
    long reference = 0;
    for (int i = 0; i < 20_000; i++) {
      if (i % 5 == 0) {
        // Around the references at which this time changes its year, and far from them.
        int days = random.nextInt(4) == 0 ? 400 : 2;
        reference =
            Instant.parse((2024 + random.nextInt(3)) + "-03-01T00:00:00Z").toEpochMilli()
                + random.nextLong(-days * 86_400_000L, days * 86_400_000L);
      }
      byte[] text = ("Mar  2 13:00:" + (10 + random.nextInt(50))).getBytes(UTF_8);
      TimeParser fresh = format.newParser();
      for (TimeParser parser : List.of(used, fresh)) {
        parser.reference(reference);
        assertThat(parser.parse(text, 0, text.length, target)).isTrue();
      }
      assertThat(used.epochSecond()).isEqualTo(fresh.epochSecond());
    }
  }
}
