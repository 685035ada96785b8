package io.github.flinkgrok.convert.duckdb;

import static io.github.flinkgrok.event.Messages.quote;

import io.github.flinkgrok.event.SpecException;
import java.util.List;
import java.util.Optional;

/** The arguments of one call. */
record Arguments(Expr.Call call, Translator translator) {
  String function() {
    return call.name();
  }

  int size() {
    return call.arguments().size();
  }

  /** All of them, if there are so many. */
  List<Expr> count(int least, int most) {
    if (size() < least || size() > most) {
      throw Transforms.untranslatable("%s with %s arguments".formatted(quote(function()), size()));
    }
    return call.arguments();
  }

  Expr only() {
    return count(1, 1).get(0);
  }

  Expr get(int index) {
    return count(index + 1, Integer.MAX_VALUE).get(index);
  }

  String text(int index) {
    return translator.text(get(index));
  }

  /** A count or position. One beyond INT is cut to it, which no text is long enough to show. */
  String number(int index) {
    if (constantNumber(index).isPresent()) {
      return translator.value(get(index)).sql();
    }
    Value value = translator.value(get(index));
    return value.type().equals(DuckType.INTEGER)
        ? value.sql()
        : "CAST(LEAST(GREATEST(%s, -999999999), 999999999) AS INT)"
            .formatted(translator.casts.to(DuckType.BIGINT, value).sql());
  }

  Optional<Integer> constantNumber(int index) {
    return get(index) instanceof Expr.Numeral number && number.text().matches("-?\\d{1,9}")
        ? Optional.of(Integer.valueOf(number.text()))
        : Optional.empty();
  }

  /** An argument that decides the translation, and so must be a string literal. */
  String constant(int index) {
    if (get(index) instanceof Expr.Text text) {
      return text.text();
    }
    throw refuse(index, "is no string literal");
  }

  SpecException refuse(int index, String why) {
    return Transforms.untranslatable(
        "A call of %s whose argument %s %s".formatted(function(), index + 1, why));
  }
}
