package io.github.flinkgrok.parse.extract;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.flinkgrok.event.NumberedNames;
import io.github.flinkgrok.grok.Globs;
import io.github.flinkgrok.parse.convert.ByteText;
import io.github.flinkgrok.parse.plan.ExtractionSpec;
import io.github.flinkgrok.parse.plan.FieldCatalog;
import io.github.flinkgrok.parse.plan.FieldRef;
import io.github.flinkgrok.regex.text.CharSet;
import io.github.flinkgrok.regex.text.Unicode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.flink.annotation.Internal;
import org.jspecify.annotations.Nullable;

/** Gives each name its one {@link Field}, in bounded memory however many names events bring. */
@Internal
public final class FieldRegistry {
  /** What is kept of names met at run time, roughly in bytes. */
  private static final long MOST_REMEMBERED = 1 << 20;

  private static final int COST_OF_FIELD = 200;
  private static final int SPELLING_SLOTS = 1024;

  /** The field that the text of a {@code _NAME_n} group stands for. */
  private record Spelling(ByteText text, Field field) {}

  /** From the matcher's tables, which are the same on every JDK. They are loaded on first use. */
  private static final class Word {
    static final CharSet LETTERS = Unicode.of("L");
    static final CharSet CHARACTERS = Unicode.of("L", "M", "Nd");
  }

  private final @Nullable String nameTemplate;
  private final Globs mapFields;
  private final Map<String, Field> planned = new HashMap<>();
  private final Map<String, List<Field>> plannedInAnyCase = new HashMap<>();
  private final Map<String, List<Field>> wantedInAnyCase = new HashMap<>();
  private final Map<String, Field> met = new HashMap<>();
  private final @Nullable Spelling[] spellings = new Spelling[SPELLING_SLOTS];
  private long remembered;

  public FieldRegistry(ExtractionSpec spec) {
    nameTemplate = spec.nameTemplate();
    mapFields = new Globs(spec.mapFields());
  }

  /** The field of a name that is known before the first event. */
  public Field planned(String name) {
    Field field = planned.get(name);
    if (field == null) {
      field = create(name);
      planned.put(name, field);
      plannedInAnyCase.computeIfAbsent(FieldCatalog.fold(name), k -> new ArrayList<>()).add(field);
      field.base = planned(NumberedNames.base(name));
    }
    return field;
  }

  /** The same, for one that something reads. */
  public Field wanted(FieldRef source) {
    Field field = planned(source.field());
    if (source.anyCase()) {
      String folded = FieldCatalog.fold(source.field());
      List<Field> alike = wantedInAnyCase.computeIfAbsent(folded, key -> new ArrayList<>());
      if (!alike.contains(field)) {
        alike.add(field);
        plannedInAnyCase
            .getOrDefault(folded, List.of())
            .forEach(each -> noteSpellings(folded, each));
      }
    }
    return field;
  }

  /** The field of a name that an event brought. */
  Field named(String name) {
    Field field = met.get(name);
    if (field == null) {
      field = planned.get(name);
      if (field == null) {
        field = create(name);
        String base = NumberedNames.base(name);
        // Only a column asks for a base, so an event's a[1][1][1]... is not followed down.
        if (!base.equals(name) && plannedInAnyCase.containsKey(FieldCatalog.fold(base))) {
          field.base = named(base);
        }
      }
      met.put(name, field);
      remembered += COST_OF_FIELD + name.length();
    }
    return field;
  }

  /** The field that a {@code _NAME_n} group names. */
  Field namedByGroup(byte[] bytes, int start, int end) {
    int hash = 0;
    for (int at = start; at < end; at++) {
      hash = 31 * hash + bytes[at];
    }
    int slot = (hash ^ (hash >>> 16)) & (SPELLING_SLOTS - 1);
    Spelling known = spellings[slot];
    if (known == null || !known.text().is(bytes, start, end)) {
      String text = new String(bytes, start, end - start, UTF_8);
      String name =
          nameTemplate == null
              ? clean(text)
              : nameTemplate.replace(ExtractionSpec.NAME_PLACEHOLDER, text);
      known = new Spelling(new ByteText(text), named(name));
      spellings[slot] = known;
      remembered += end - start;
    }
    return known.field();
  }

  /** Forgets the names met, if they are many. Only between events, where no field has values. */
  void trim() {
    if (remembered > MOST_REMEMBERED) {
      met.clear();
      Arrays.fill(spellings, null);
      remembered = 0;
    }
  }

  private Field create(String name) {
    Field field = new Field(name, mapFields.match(name));
    noteSpellings(FieldCatalog.fold(name), field);
    return field;
  }

  private void noteSpellings(String folded, Field field) {
    field.spellings =
        wantedInAnyCase.getOrDefault(folded, List.of()).stream()
            .filter(wanted -> wanted != field && !(wanted.hasOwnColumn && field.hasOwnColumn))
            .toArray(Field[]::new);
  }

  /** Keeps the word characters from the first letter on. A name without a letter stays whole. */
  private static String clean(String name) {
    StringBuilder clean = new StringBuilder();
    name.codePoints()
        .dropWhile(c -> !Word.LETTERS.contains(c))
        .filter(c -> c == '_' || Word.CHARACTERS.contains(c))
        .forEach(clean::appendCodePoint);
    return clean.isEmpty() ? name : clean.toString();
  }
}
