package io.github.flinkgrok.parse.plan;

import static io.github.flinkgrok.event.Messages.printable;
import static io.github.flinkgrok.event.Messages.quote;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.flinkgrok.event.SpecException;
import io.github.flinkgrok.parse.Check;
import io.github.flinkgrok.parse.convert.Checks;
import io.github.flinkgrok.parse.convert.Conversion;
import io.github.flinkgrok.parse.convert.DiscardingSink;
import io.github.flinkgrok.parse.convert.TimeConversion;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Finds the mistakes in one column's own options. */
final class ColumnValidator {
  private ColumnValidator() {}

  /** Fails unless the column's type, format, check and default go together. */
  static void verify(Column.Value column, TimeSpec time) {
    String place =
        "Column %s is %s".formatted(quote(column.path()), column.type().asSummaryString());
    String key = "'grok.fields." + printable(column.path());
    ColumnOptions options = column.options();
    if (!options.formats().isEmpty() && !TimeConversion.handles(column.scalarType())) {
      throw new SpecException(
          ("%s, but %s.format' is for DATE, TIME, TIMESTAMP and TIMESTAMP_LTZ columns. Declare it as"
                  + " one, or end its token in :date, :time or :timestamp.")
              .formatted(place, key));
    }
    Check check = options.check();
    if (check != null && !Checks.fits(check, column.scalarType())) {
      throw new SpecException(
          "%s, but %s.check' = '%s' needs %s."
              .formatted(place, key, check.label(), Checks.narrowestType(check)));
    }
    if (options.nullOnError()
        && options.defaultValue() == null
        && (column.required() || !column.scalarType().isNullable())) {
      throw new SpecException(
          ("%s, but %s.on-error' = 'null' needs a column that may be NULL: one that is not required,"
                  + " NOT NULL or under a watermark. Or give it a default.")
              .formatted(place, key));
    }
    Conversion conversion;
    try {
      conversion = column.newConversion(time.newContext());
    } catch (SpecException e) {
      throw new SpecException(place + ". " + e.getMessage(), e);
    }
    String text = options.defaultValue();
    String wrong = text == null ? null : faultOf(text, column, conversion);
    if (wrong != null) {
      throw new SpecException(
          "%s and cannot take %s.default' = %s: %s."
              .formatted(place, key, quote(String.valueOf(text)), wrong));
    }
  }

  /** Returns null, or why the text is no value of the column's type. */
  private static @Nullable String faultOf(String text, Column.Value column, Conversion conversion) {
    byte[] value =
        (column.trims() ? StringUtils.strip(text, Column.Value.WHITE_SPACE) : text).getBytes(UTF_8);
    return value.length == 0 && !column.keepsEmpty()
        ? "it is empty"
        : conversion.write(value, 0, value.length, DiscardingSink.INSTANCE);
  }
}
