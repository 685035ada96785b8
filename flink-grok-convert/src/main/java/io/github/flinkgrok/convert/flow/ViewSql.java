package io.github.flinkgrok.convert.flow;

import static io.github.flinkgrok.convert.ddl.CreateTable.identifier;
import static io.github.flinkgrok.convert.ddl.CreateTable.literal;
import static java.util.stream.Collectors.joining;

import io.github.flinkgrok.config.JsRegex;
import io.github.flinkgrok.convert.flow.Term.Field;
import io.github.flinkgrok.convert.script.Laterals;
import io.github.flinkgrok.convert.script.Script;
import io.github.flinkgrok.convert.script.SourceTable;
import io.github.flinkgrok.convert.source.Line;
import io.github.flinkgrok.event.SpecException;
import io.github.flinkgrok.regex.Dialect;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** Writes terms and guards as SQL over the table, and declares the columns that they read. */
final class ViewSql {
  private static final SqlFunction ISO_TIME =
      SqlFunction.formatTime("yyyy-MM-dd'T'HH:mm:ss.SSS'Z'");

  private final SourceTable table;
  private final TableSteps steps;
  private final Line line;
  private final Laterals laterals;

  /** The names that a column with a source must not have. */
  private final Set<String> taken;

  private final Map<Term, String> typedColumns = new HashMap<>();
  private final Map<Guard, Field> regexTests = new HashMap<>();

  /** The columns come after the steps in the table, as they are checked against them. */
  private final Map<String, Runnable> declarations = new LinkedHashMap<>();

  ViewSql(SourceTable table, TableSteps steps, Set<String> fieldNames, Script script) {
    laterals = new Laterals(script);
    this.table = table;
    this.steps = steps;
    line = steps.input.line;
    taken = new HashSet<>(fieldNames);
  }

  /** Declares a column that takes the field of its name, unless it is declared. */
  String column(String name, String type) {
    declarations.putIfAbsent(name, () -> table.column(line, name, type, Map.of()));
    return identifier(name);
  }

  /** Adds an option that is valid only beside the columns declared so far. */
  void afterColumns(String key, String value) {
    declarations.put(Flow.PRIVATE + key, () -> table.option(line, key, key, value));
  }

  /** The script's own fields come last. */
  void writeColumns() {
    declarations.entrySet().stream()
        .sorted(Comparator.comparing(column -> column.getKey().startsWith("__")))
        .forEach(column -> column.getValue().run());
  }

  /** What follows the table in the FROM clause. */
  String laterals() {
    return laterals.sql();
  }

  String of(Term term) {
    return as(term.kind(), term);
  }

  private String as(Kind kind, Term term) {
    if (term.equals(Term.UNSET)) {
      return "CAST(NULL AS " + kind.sql + ")";
    } else if (term.kind() == kind) {
      return plain(term);
    } else if (kind == Kind.LIST) {
      return "CASE WHEN %s IS NOT NULL THEN ARRAY[%1$s] END".formatted(as(Kind.TEXT, term));
    } else if (term.kind() == Kind.LIST) {
      return "ARRAY_JOIN(" + plain(term) + ", ',')";
    } else if (term.kind() == Kind.TIME) {
      return plain(ISO_TIME.of(term));
    }
    String sql = "CAST(" + plain(term) + " AS " + kind.sql + ")";
    return term.kind() == Kind.BOOLEAN ? "LOWER(" + sql + ")" : sql;
  }

  private String plain(Term term) {
    if (term instanceof Term.Text text) {
      return literal(text.text());
    } else if (term instanceof Field field) {
      return column(steps.nameNow(field), Kind.TEXT.sql);
    } else if (term instanceof Term.Reserved reserved) {
      return column(reserved.column(), reserved.kind().sql);
    } else if (term instanceof Term.FilePath path) {
      declarations.putIfAbsent(
          path.column(),
          () -> table.otherColumn(path.column(), "STRING METADATA FROM 'file.path'"));
      return identifier(path.column());
    } else if (term instanceof Term.Typed typed) {
      return identifier(typedColumns.computeIfAbsent(typed, key -> declare(typed)));
    } else if (term instanceof Term.ParsedTime time) {
      return laterals
          .call(
              Dialect.REGEX,
              as(Kind.TEXT, time.text()),
              Term.ParsedTime.REGEX,
              Term.ParsedTime.SCHEMA,
              time.options())
          .column(Term.ParsedTime.COLUMN);
    } else if (term instanceof Term.First first) {
      return "COALESCE(%s, %s)"
          .formatted(as(term.kind(), first.term()), as(term.kind(), first.otherwise()));
    } else if (term instanceof Term.Choice choice) {
      return choice(choice);
    } else if (term instanceof Term.Joined joined) {
      return joined.parts().size() == 1
          ? as(Kind.TEXT, joined.parts().get(0))
          : joined.parts().stream()
              .map(part -> as(Kind.TEXT, part))
              .collect(joining(", ", "CONCAT(", ")"));
    } else if (term instanceof Term.Spelled spelled) {
      return "COALESCE(%s, %s)"
          .formatted(as(Kind.TEXT, spelled.term()), literal(spelled.placeholder()));
    } else if (term instanceof Term.ListOf list) {
      return list(list);
    }
    Term.Call call = (Term.Call) term;
    return String.join(as(call.function().takes(), call.argument()), call.function().pieces());
  }

  private String declare(Term.Typed typed) {
    boolean all = typed.kind() == Kind.LIST;
    String source = all ? steps.nameOfAll(typed.field()) : steps.nameNow(typed.field());
    String name = source.replaceFirst("^_+", "") + (all ? "_values" : "_time");
    while (!taken.add(name)) {
      name += "_";
    }
    String column = name;
    Map<String, String> settings = new TreeMap<>(typed.settings());
    settings.put("source", source);
    declarations.put(column, () -> table.column(line, column, typed.kind().sql, settings));
    return column;
  }

  private String choice(Term.Choice choice) {
    Kind kind = choice.kind();
    StringBuilder sql = new StringBuilder("CASE");
    Term rest = choice;
    while (rest instanceof Term.Choice next) {
      List<Guard> tests = new ArrayList<>();
      while (rest instanceof Term.Choice same && same.then().equals(next.then())) {
        tests.add(0, same.test());
        rest = same.otherwise();
      }
      sql.append(" WHEN ").append(of(Guard.or(tests)));
      sql.append(" THEN ").append(next.then().equals(Term.UNSET) ? "NULL" : as(kind, next.then()));
    }
    return sql + (rest.equals(Term.UNSET) ? "" : " ELSE " + as(kind, rest)) + " END";
  }

  /** A literal is a CHAR, which the array functions do not take beside a STRING. */
  private String item(Term term) {
    String sql = as(Kind.TEXT, term);
    return term instanceof Field ? sql : "CAST(" + sql + " AS STRING)";
  }

  private String list(Term.ListOf list) {
    String none = as(Kind.TEXT, Term.UNSET);
    String separator = list.items().size() > 2 ? ",\n    " : ", ";
    String array =
        list.items().stream().anyMatch(item -> item.kind() == Kind.LIST)
            ? list.items().stream()
                .map(
                    item ->
                        item.kind() == Kind.LIST
                            ? "COALESCE(%s, ARRAY[%s])".formatted(of(item), none)
                            : "ARRAY[" + item(item) + "]")
                .collect(joining(separator, "ARRAY_CONCAT(", ")"))
            : list.items().stream().map(this::item).collect(joining(separator, "ARRAY[", "]"));
    return list.items().stream().allMatch(Term.Text.class::isInstance)
        ? array
        : "ARRAY_REMOVE(" + array + ", " + none + ")";
  }

  /** SQL that is TRUE exactly where the guard holds, and elsewhere FALSE or NULL. */
  String of(Guard guard) {
    if (guard.isConstant()) {
      return guard.equals(Guard.ALWAYS) ? "TRUE" : "FALSE";
    } else if (guard instanceof Guard.All) {
      return guard.essentialConjuncts().stream()
          .map(part -> part instanceof Guard.Any ? "(" + of(part) + ")" : of(part))
          .collect(joining(" AND "));
    } else if (guard instanceof Guard.Any any) {
      return any.parts().stream().map(this::of).collect(joining(" OR "));
    } else if (guard instanceof Guard.Not not) {
      return not.other() instanceof Guard.Check check && asksIfSet(check)
          ? of(check.subject()) + " IS NULL"
          : "(" + of(not.other()) + ") IS NOT TRUE";
    }
    Guard.Check check = (Guard.Check) guard;
    Operator operator = check.operator();
    Kind kind = check.subject().kind();
    if (operator == Operator.IS_FILLED && kind == Kind.BOOLEAN) {
      return of(check.subject());
    } else if (asksIfSet(check)) {
      return Operator.IS_SET.sql.formatted(of(check.subject()));
    } else if (operator == Operator.INCLUDES && kind == Kind.LIST) {
      return "ARRAY_CONTAINS(%s, %s)".formatted(of(check.subject()), of(check.operand()));
    } else if (operator == Operator.MATCHES) {
      return matches(check);
    }
    String operand =
        operator.takesNumber()
            ? ((Term.Text) check.operand()).text()
            : as(Kind.TEXT, check.operand());
    return operator.sql.formatted(as(Kind.TEXT, check.subject()), operand);
  }

  private static boolean asksIfSet(Guard.Check check) {
    Kind kind = check.subject().kind();
    return check.operator() == Operator.IS_SET
        || (check.operator() == Operator.IS_FILLED && kind != Kind.TEXT && kind != Kind.BOOLEAN);
  }

  /** A step runs the regex where it can, since no text can stall our matcher. */
  private String matches(Guard.Check check) {
    Field found = regexTests.get(check);
    if (found == null) {
      String when;
      try {
        when = steps.when(check, line);
      } catch (SpecException onlySqlHasTheSubject) {
        String regex = JsRegex.translate(((Term.Text) check.operand()).text());
        return Operator.MATCHES.sql.formatted(as(Kind.TEXT, check.subject()), literal(regex));
      }
      found = steps.ownField("found", new TableStep(line));
      steps.mark(found, "true", when, line);
      regexTests.put(check, found);
    }
    return of(Guard.isSet(found));
  }
}
