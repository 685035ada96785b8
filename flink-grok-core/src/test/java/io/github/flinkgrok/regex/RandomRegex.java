package io.github.flinkgrok.regex;

import java.util.List;
import java.util.Random;

/** Random regexes and texts over a small alphabet, so that near misses are common. */
final class RandomRegex {
  /** More rounds than the default, for a deeper look: {@code -Drounds.factor=50}. */
  static final int FACTOR = Integer.getInteger("rounds.factor", 1);

  private static final List<String> LETTERS =
      List.of(
          "a", "a", "a", "b", "b", "c", "A", "1", "2", " ", "-", "_", "é", "É", "€", "😀", "\n",
          "\r");
  private static final List<String> SETS =
      List.of(
          ".",
          ".",
          "\\w",
          "\\W",
          "\\d",
          "\\D",
          "\\s",
          "\\S",
          "[ab]",
          "[^a]",
          "[a-c1]",
          "[^\\n -]",
          "[aé]",
          "[^é€]",
          "[\\w-]",
          "[^\\d\\s]",
          "[a-c&&[^b]]",
          "\\p{L}",
          "\\P{L}",
          "[b-€]",
          "\\x61");
  private static final List<String> ANCHORS =
      List.of("^", "$", "\\b", "\\b", "\\B", "\\A", "\\z", "\\Z");
  private static final List<String> LOOPS = List.of("*", "+", "?");
  private static final List<String> COUNTS =
      List.of("{2}", "{0,2}", "{1,3}", "{2,}", "{0,4}", "{3}");

  private final Random random;
  private final Dialect dialect;

  /**
   * Leaves out what an oracle gets wrong, or leaves to the size of its own code: loops over a body
   * that can be empty, groups that it forgets to undo, and look-behinds of varying length.
   */
  private final boolean forOracle;

  private int groups;
  private int closedGroup;

  private record Part(String text, boolean mayBeEmpty) {}

  RandomRegex(long seed, Dialect dialect, boolean forOracle) {
    this.random = new Random(seed);
    this.dialect = dialect;
    this.forOracle = forOracle;
  }

  String regex() {
    groups = 0;
    closedGroup = 0;
    List<String> flags =
        dialect == Dialect.GROK
            ? List.of("(?i)", "(?-m)")
            : List.of("(?i)", "(?iu)", "(?m)", "(?s)", "(?md)", "(?U)");
    return (random.nextInt(4) == 0 ? pick(flags) : "") + choice(3, true).text();
  }

  String text() {
    StringBuilder text = new StringBuilder();
    int letters = 2 + random.nextInt(LETTERS.size() - 1);
    for (int length = random.nextInt(random.nextBoolean() ? 6 : 24); length > 0; length--) {
      text.append(LETTERS.get(random.nextInt(random.nextInt(4) == 0 ? LETTERS.size() : letters)));
    }
    return text.toString();
  }

  /** The line with a few characters dropped, doubled or replaced. */
  String mutate(String line) {
    StringBuilder text = new StringBuilder(line);
    for (int edits = 1 + random.nextInt(3); edits > 0 && text.length() > 8; edits--) {
      int at = random.nextInt(text.length() - 4);
      switch (random.nextInt(4)) {
        case 0 -> text.delete(at, at + 1 + random.nextInt(3));
        case 1 -> text.insert(at, text.substring(at, at + 1 + random.nextInt(3)));
        case 2 -> text.setLength(text.length() - at / 8);
        default ->
            text.replace(at, at + 1, pick(List.of("é", "€", "\"", "\\", ":", ".", "0", " ", "\n")));
      }
    }
    return text.toString();
  }

  private Part choice(int depth, boolean captures) {
    Part part = sequence(depth, captures);
    while (random.nextInt(3) == 0) {
      Part other = sequence(depth, captures);
      part = new Part(part.text() + "|" + other.text(), part.mayBeEmpty() || other.mayBeEmpty());
    }
    return part;
  }

  private Part sequence(int depth, boolean captures) {
    Part part = new Part("", true);
    for (int items = random.nextInt(12) == 0 ? 0 : 1 + random.nextInt(3); items > 0; items--) {
      Part item = term(depth, captures);
      part = new Part(part.text() + item.text(), part.mayBeEmpty() && item.mayBeEmpty());
    }
    return part;
  }

  private Part term(int depth, boolean captures) {
    if (random.nextInt(5) < 3) {
      return atom(depth, captures);
    }
    String loop = pick(random.nextInt(4) == 0 ? COUNTS : LOOPS);
    String suffix = pick(List.of("", "", "", "?", "?", "+"));
    boolean javaKeepsStaleGroups = forOracle && dialect == Dialect.REGEX;
    Part atom =
        atom(
            depth,
            captures && !(javaKeepsStaleGroups && (!loop.equals("?") || suffix.equals("+"))));
    if (forOracle && atom.mayBeEmpty()) {
      return atom;
    }
    boolean optional =
        loop.equals("*") || loop.equals("?") || loop.startsWith("{0") || suffix.equals("?");
    return new Part(atom.text() + loop + suffix, atom.mayBeEmpty() || optional);
  }

  private Part atom(int depth, boolean captures) {
    int kind = random.nextInt(depth == 0 ? 11 : 20);
    boolean capturesInBody = captures && !forOracle;
    if (kind < 6) {
      return new Part(pick(LETTERS), false);
    } else if (kind < 10) {
      return new Part(pick(SETS), false);
    } else if (kind < 11) {
      return new Part(pick(ANCHORS), true);
    } else if (kind < 13 || (kind < 16 && !captures)) {
      return wrap("(?:", choice(depth - 1, captures));
    } else if (kind < 16) {
      int group = ++groups;
      Part part = wrap("(?<g" + group + ">", choice(depth - 1, true));
      // After an empty back-reference, Joni's \b looks at the wrong character.
      closedGroup = forOracle && part.mayBeEmpty() ? closedGroup : group;
      return part;
    } else if (kind < 17) {
      return wrap("(?>", choice(depth - 1, capturesInBody));
    } else if (kind < 18) {
      return new Part(
          wrap(pick(List.of("(?=", "(?!")), choice(depth - 1, capturesInBody)).text(), true);
    } else if (kind < 19 || closedGroup == 0) {
      return new Part(pick(List.of("(?<=", "(?<!")) + lookBehindBody() + ")", true);
    }
    return new Part("\\k<g" + closedGroup + ">", true);
  }

  private String lookBehindBody() {
    List<String> bodies =
        forOracle
            ? List.of("a", "é", "[ab]", "\\d", "ab", "a|bc", "a\\d|€", "^a")
            : List.of(
                "a",
                "\\w",
                "[^a]",
                ".é",
                "a|bc",
                "a+",
                "b.*?a",
                "\\b.{1,2}",
                "(?:a|b?)*c",
                "(?=a).");
    return pick(bodies);
  }

  private static Part wrap(String opener, Part body) {
    return new Part(opener + body.text() + ")", body.mayBeEmpty());
  }

  private String pick(List<String> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
