package io.github.flinkgrok.convert.duckdb;

import static io.github.flinkgrok.event.Messages.quote;

import io.github.flinkgrok.event.SpecException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** DuckDB's functions that make a timestamp, on our own reader of times. */
final class TimeFunctions {
  private static final Pattern DIRECTIVE = Pattern.compile("(?s)%-?.?");
  private static final String SAME_MEANING = "aAbBdfHIjmMpSyYzZ%";

  private TimeFunctions() {}

  static Value call(Arguments args) {
    Translator translator = args.translator();
    return switch (args.function()) {
      case "strptime" -> strptime(args, translator.casts);
      case "try_strptime" -> strptime(args, translator.casts.orNull());
      case "to_timestamp" -> epoch(args, DuckType.decimal(20, 6), "epoch-seconds");
      default -> epoch(args, DuckType.BIGINT, "epoch-millis");
    };
  }

  private static Value epoch(Arguments args, DuckType unit, String format) {
    Translator translator = args.translator();
    // By way of a double the text would only lose digits.
    Expr number =
        args.only() instanceof Expr.Cast cast
                && cast.type().equals(DuckType.DOUBLE)
                && !cast.orNull()
            ? cast.operand()
            : args.only();
    String digits = Casts.asString(translator.as(unit, number));
    return translator.casts.parse(digits, DuckType.TIMESTAMP, List.of(format));
  }

  private static Value strptime(Arguments args, Casts casts) {
    Expr second = args.count(2, 2).get(1);
    List<Expr> written =
        second instanceof Expr.Call list && list.name().equals("list_value")
            ? list.arguments()
            : List.of(second);
    List<String> formats = new ArrayList<>();
    for (Expr format : written) {
      if (!(format instanceof Expr.Text text)) {
        throw args.refuse(1, "is no string literal or list of them");
      }
      formats.add(format(text.text()));
    }
    if (formats.isEmpty()) {
      throw args.refuse(1, "is an empty list");
    }
    return casts.parse(args.text(0), DuckType.TIMESTAMP, formats);
  }

  /** One of DuckDB's formats as one of ours. */
  static String format(String duckDb) {
    String ours =
        DIRECTIVE
            .matcher(duckDb)
            .replaceAll(each -> Matcher.quoteReplacement(directive(each.group())));
    if (DIRECTIVE.matcher(ours).results().noneMatch(each -> each.group().matches("%-?[yY]"))) {
      throw new SpecException(
          ("The format %s has no year, for which DuckDB takes 1900. Put one before the text, as in strptime('2025 ' || t, '%%Y ...'),"
                  + " or give the column a 'source' and set its grok.fields.<column>.format in the script by hand.")
              .formatted(quote(duckDb)));
    }
    return ours;
  }

  private static String directive(String written) {
    return switch (written) {
      case "%g" -> "%L";
      case "%n" -> "%N";
      case "%c" -> "%Y-%m-%d %H:%M:%S";
      case "%x" -> "%Y-%m-%d";
      case "%X", "%T" -> "%H:%M:%S";
      default -> {
        if (!written.matches("%-?[" + SAME_MEANING + "]")) {
          throw Transforms.untranslatable("The directive " + quote(written));
        }
        yield written;
      }
    };
  }
}
