package io.github.flinkgrok.parse.extract;

import io.github.flinkgrok.event.NumberedNames;
import io.github.flinkgrok.grok.Globs;
import io.github.flinkgrok.parse.plan.ExtractionSpec;
import io.github.flinkgrok.parse.plan.FieldCatalog;
import io.github.flinkgrok.parse.plan.FieldRef;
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
  /** The memory limit for names from events, roughly in bytes. */
  private static final long MAX_CACHED_BYTES = 1 << 20;

  private static final int COST_OF_FIELD = 200;

  private static final int RECENT_NAMES = 64;

  private final Globs mapFields;
  private final Map<String, Field> planned = new HashMap<>();
  private final Map<String, List<Field>> plannedInAnyCase = new HashMap<>();
  private final Map<String, List<Field>> wantedInAnyCase = new HashMap<>();
  private final Map<String, Field> fromEvents = new HashMap<>();
  private final List<Runnable> trimListeners = new ArrayList<>();
  private final @Nullable String[] recentNames = new String[RECENT_NAMES];
  private final Field[] recentFields = new Field[RECENT_NAMES];
  private long cachedBytes;

  public FieldRegistry(ExtractionSpec spec) {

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
            .forEach(each -> linkOtherCases(folded, each));
      }
    }
    return field;
  }

  /** As {@link #named(String)}, and quicker if the last event had the name at the same position. */
  @SuppressWarnings("ReferenceEquality") // A breaker gives the same String each time.
  Field named(String name, int position) {
    int slot = position & (RECENT_NAMES - 1);
    if (recentNames[slot] != name) {
      recentNames[slot] = name;
      recentFields[slot] = named(name);
    }
    return recentFields[slot];
  }

  /** The field of a name that an event brought. */
  Field named(String name) {
    Field field = fromEvents.get(name);
    if (field == null) {
      field = planned.get(name);
      if (field == null) {
        field = create(name);
        String base = NumberedNames.base(name);
        // Only planned bases matter, so a name such as a[1][1][1]... causes no deep recursion.
        if (!base.equals(name) && plannedInAnyCase.containsKey(FieldCatalog.fold(base))) {
          field.base = named(base);
        }
      }
      fromEvents.put(name, field);
      cachedBytes += COST_OF_FIELD + name.length();
    }
    return field;
  }

  /** Whether the name, in any letter case and without the number of a repeat, is a planned one. */
  boolean resemblesPlanned(String name) {
    return plannedInAnyCase.containsKey(FieldCatalog.fold(name))
        || plannedInAnyCase.containsKey(FieldCatalog.fold(NumberedNames.base(name)));
  }

  /** Registers what clears a cache of fields, which must not outlive {@link #trim}. */
  void onTrim(Runnable clear) {
    trimListeners.add(clear);
  }

  /** Counts a name that a step keeps towards the memory limit. */
  void count(int length) {
    cachedBytes += length;
  }

  /** Drops the names from events if they exceed the limit. Call it only between events. */
  void trim() {
    if (cachedBytes > MAX_CACHED_BYTES) {
      fromEvents.clear();
      Arrays.fill(recentNames, null);
      trimListeners.forEach(Runnable::run);
      cachedBytes = 0;
    }
  }

  private Field create(String name) {
    Field field = new Field(name, mapFields.match(name));
    linkOtherCases(FieldCatalog.fold(name), field);
    return field;
  }

  private void linkOtherCases(String folded, Field field) {
    field.wantedInOtherCase =
        wantedInAnyCase.getOrDefault(folded, List.of()).stream()
            .filter(wanted -> wanted != field && !(wanted.hasOwnColumn && field.hasOwnColumn))
            .toArray(Field[]::new);
  }
}
