package io.github.flinkgrok.regex.optimize;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.flinkgrok.regex.syntax.Node;
import io.github.flinkgrok.regex.text.Scan;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.apache.flink.annotation.Internal;

/** Texts that every match contains. A text without one of them needs no further look. */
@Internal
public final class RequiredLiterals {
  public static final RequiredLiterals NONE = new RequiredLiterals(List.of());

  private static final int MOST_LITERALS = 3;
  private static final int LONGEST_LITERAL = 64;

  /** The rarest first. */
  private final Literal[] literals;

  private RequiredLiterals(List<Literal> literals) {
    this.literals = literals.toArray(Literal[]::new);
  }

  public static RequiredLiterals of(Node root) {
    Set<String> found = new LinkedHashSet<>();
    StringBuilder current = new StringBuilder();
    collect(root, current, found);
    end(current, found);
    return new RequiredLiterals(
        found.stream()
            .map(Literal::new)
            .sorted(Comparator.comparingInt(literal -> -literal.rarity))
            .toList());
  }

  private static void collect(Node node, StringBuilder current, Set<String> found) {
    if (node instanceof Node.Chars chars && isEncodable(chars.set().single())) {
      current.appendCodePoint(chars.set().single());
      if (current.length() >= LONGEST_LITERAL) {
        end(current, found);
      }
    } else if (node instanceof Node.Sequence
        || node instanceof Node.Group
        || node instanceof Node.Atomic) {
      for (Node child : node.children()) {
        collect(child, current, found);
      }
    } else if (node instanceof Node.Repeat repeat && repeat.min() > 0) {
      collect(repeat.body(), current, found);
      end(current, found);
    } else if (!(node instanceof Node.Condition || node instanceof Node.Look)) {
      end(current, found);
    }
  }

  private static boolean isEncodable(int codePoint) {
    return codePoint >= 0
        && (codePoint < Character.MIN_SURROGATE || codePoint > Character.MAX_SURROGATE);
  }

  private static void end(StringBuilder current, Set<String> found) {
    if (!current.isEmpty()) {
      found.add(current.toString());
      current.setLength(0);
    }
  }

  public boolean allOccurIn(byte[] text, int from, int end) {
    for (int i = 0; i < Math.min(literals.length, MOST_LITERALS); i++) {
      if (!literals[i].occursIn(text, from, end)) {
        return false;
      }
    }
    return true;
  }

  /**
   * Every three bytes in a row of any literal, the first byte highest; the rarest literal's first.
   */
  public Set<Integer> trigrams() {
    Set<Integer> trigrams = new LinkedHashSet<>();
    for (Literal literal : literals) {
      int window = 0;
      for (int i = 0; i < literal.bytes.length; i++) {
        window = ((window << 8) | (literal.bytes[i] & 0xFF)) & 0xFFFFFF;
        if (i >= 2) {
          trigrams.add(window);
        }
      }
    }
    return trigrams;
  }

  private static final class Literal {
    private final byte[] bytes;
    private final int rarestIndex;
    private final int rarity;

    Literal(String text) {
      bytes = text.getBytes(UTF_8);
      int rarest = 0;
      int sum = 0;
      for (int i = 0; i < bytes.length; i++) {
        sum += rarity(bytes[i]);
        rarest = rarity(bytes[i]) > rarity(bytes[rarest]) ? i : rarest;
      }
      rarestIndex = rarest;
      rarity = sum;
    }

    /** A rough guess at how seldom a byte occurs in a log. */
    private static int rarity(byte b) {
      if (" .:-/0123456789etaoinsr".indexOf(b) >= 0) {
        return 1;
      } else if ((b >= 'a' && b <= 'z') || "[]_,=".indexOf(b) >= 0) {
        return 2;
      }
      return b >= 'A' && b <= 'Z' ? 3 : 4;
    }

    boolean occursIn(byte[] text, int from, int end) {
      int limit = end - (bytes.length - 1 - rarestIndex);
      for (int at = from + rarestIndex; at < limit; at++) {
        at = Scan.until(text, at, limit, bytes[rarestIndex] & 0xFF);
        int first = at - rarestIndex;
        if (at < limit
            && Arrays.equals(text, first, first + bytes.length, bytes, 0, bytes.length)) {
          return true;
        }
      }
      return false;
    }
  }
}
