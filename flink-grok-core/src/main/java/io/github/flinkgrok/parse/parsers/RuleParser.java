package io.github.flinkgrok.parse.parsers;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.flinkgrok.breaker.settings.EventParser;
import io.github.flinkgrok.event.Event;
import io.github.flinkgrok.event.Fields;
import io.github.flinkgrok.event.Reason;
import io.github.flinkgrok.event.Reject;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.apache.flink.annotation.Internal;
import org.jspecify.annotations.Nullable;

/**
 * Runs a parser on each event of a rule. Its fields replace the breaker's of the same name. After a
 * miss the event stays as it is, and a malformed text is a reject.
 *
 * @param prefix goes before each name
 * @param cleanNames whether each character of a name other than an ASCII letter or digit becomes _
 * @param nullValue the value that sets no field, if there is one
 * @param reserved the names that the parser may not set
 */
@Internal
public record RuleParser(
    ParserSettings settings,
    String prefix,
    boolean cleanNames,
    @Nullable String nullValue,
    Set<String> reserved)
    implements EventParser {
  private static final Pattern NOT_CLEAN = Pattern.compile("[^a-zA-Z0-9]");
  private static final int NAMES_CACHED = 1024;
  private static final int LONGEST_CACHED = 128;

  public RuleParser {
    reserved = Set.copyOf(reserved);
  }

  @Override
  public Function<Event, @Nullable Reject> newInstance() {
    return new Instance()::parse;
  }

  private final class Instance {
    private final FieldParser parser = settings.newParser();
    private final byte @Nullable [] nullBytes =
        nullValue == null ? null : nullValue.getBytes(UTF_8);
    private final Map<String, String> renamed = new HashMap<>();
    private final Fields earlier = new Fields();

    @Nullable Reject parse(Event event) {
      if (parser.parse(event.bytes(), event.start(), event.end()) == ParseResult.MALFORMED) {
        return event.reject(Reason.MALFORMED, "the rule's parser: " + parser.problem());
      }
      merge(parser.fields(), event.fields());
      merge(parser.containers(), event.containers());
      return null;
    }

    private void merge(Fields parsed, Fields target) {
      earlier.clear();
      earlier.addAll(target);
      target.clear();
      for (int i = 0; i < parsed.size(); i++) {
        String name = name(parsed.name(i));
        if (!reserved.contains(name) && !isNull(parsed, i)) {
          target.add(name, parsed.bytes(i), parsed.start(i), parsed.end(i));
        }
      }
      if (earlier.size() > 0) {
        addEarlierUnlessReplaced(target);
      }
    }

    private void addEarlierUnlessReplaced(Fields target) {
      Set<String> replaced = new HashSet<>();
      for (int i = 0; i < target.size(); i++) {
        replaced.add(target.name(i));
      }
      for (int i = 0; i < earlier.size(); i++) {
        if (!replaced.contains(earlier.name(i))) {
          target.add(earlier.name(i), earlier.bytes(i), earlier.start(i), earlier.end(i));
        }
      }
    }

    private boolean isNull(Fields fields, int i) {
      return nullBytes != null
          && Arrays.equals(
              fields.bytes(i), fields.start(i), fields.end(i), nullBytes, 0, nullBytes.length);
    }

    private String name(String parsed) {
      String name = prefix.isEmpty() && !cleanNames ? parsed : renamed.get(parsed);
      if (name == null) {
        name = prefix + (cleanNames ? NOT_CLEAN.matcher(parsed).replaceAll("_") : parsed);
        if (renamed.size() < NAMES_CACHED && parsed.length() <= LONGEST_CACHED) {
          renamed.put(parsed, name);
        }
      }
      return name;
    }
  }
}
