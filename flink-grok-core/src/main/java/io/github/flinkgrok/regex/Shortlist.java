package io.github.flinkgrok.regex;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.flink.annotation.Internal;

/**
 * Tells in one pass over a text which regexes of a list could match it, so that a long list costs
 * little more than one regex. It never leaves out one that matches.
 *
 * <p>Each regex is known by a few trigrams of its required literals: those that tell it best from
 * the others. One without such a literal is always on the shortlist.
 */
@Internal
public final class Shortlist {
  public static final int MAX_REGEXES = Long.SIZE;

  private static final int TRIGRAMS_PER_REGEX = 3;
  private static final int HASH_BITS = 13;
  private static final int TRIGRAMS_PER_WORD = Long.BYTES - 2;
  private static final VarHandle WORDS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.BIG_ENDIAN);

  /** By hash, the number of a chosen trigram, from 1. Trigrams with one hash share a number. */
  private final byte[] numbers = new byte[1 << HASH_BITS];

  /**
   * By number and rank, a bit for each regex that has this trigram as its first, second or third.
   */
  private final long[] owners =
      new long[(MAX_REGEXES * TRIGRAMS_PER_REGEX + 1) * TRIGRAMS_PER_REGEX];

  private final long always;
  private final long all;

  /** Takes at most {@link #MAX_REGEXES}. */
  public Shortlist(List<Regex> regexes) {
    List<Set<Integer>> trigrams = regexes.stream().map(regex -> regex.literals.trigrams()).toList();
    Map<Integer, Long> holders = new HashMap<>();
    for (int i = 0; i < regexes.size(); i++) {
      for (int trigram : trigrams.get(i)) {
        holders.merge(trigram, 1L << i, (one, other) -> one | other);
      }
    }
    long unknown = 0;
    int count = 0;
    for (int i = 0; i < regexes.size(); i++) {
      unknown |= trigrams.get(i).isEmpty() ? 1L << i : 0;
      List<Integer> chosen = choose(trigrams.get(i), holders);
      for (int rank = 0; rank < TRIGRAMS_PER_REGEX && !chosen.isEmpty(); rank++) {
        int hash = hash(chosen.get(rank % chosen.size()));
        if (numbers[hash] == 0) {
          numbers[hash] = (byte) ++count;
        }
        owners[(numbers[hash] & 0xFF) * TRIGRAMS_PER_REGEX + rank] |= 1L << i;
      }
    }
    always = unknown;
    all = -1L >>> (MAX_REGEXES - regexes.size());
  }

  /** Each choice rules out the most regexes that the earlier ones did not. */
  private static List<Integer> choose(Set<Integer> trigrams, Map<Integer, Long> holders) {
    List<Integer> left = new ArrayList<>(trigrams);
    List<Integer> chosen = new ArrayList<>();
    long rivals = -1;
    while (chosen.size() < TRIGRAMS_PER_REGEX && !left.isEmpty()) {
      long remaining = rivals;
      Integer best =
          left.stream()
              .min(
                  Comparator.<Integer>comparingInt(
                          each -> Long.bitCount(remaining & holders.getOrDefault(each, 0L)))
                      .thenComparingInt(each -> Long.bitCount(holders.getOrDefault(each, 0L))))
              .orElseThrow();
      left.remove(best);
      chosen.add(best);
      rivals &= holders.getOrDefault(best, 0L);
    }
    return chosen;
  }

  /** Of the low three bytes. */
  private static int hash(int bytes) {
    return (bytes * (0x9E3779 << 8)) >>> (Integer.SIZE - HASH_BITS);
  }

  /** A bit for each regex that could match in {@code [start, end)}; the lowest is the first's. */
  public long candidates(byte[] text, int start, int end) {
    if (end - start < Long.BYTES) {
      return all;
    }
    long first = 0;
    long second = 0;
    long third = 0;
    for (int at = start; at < end - 2; at += TRIGRAMS_PER_WORD) {
      long found = numbersIn((long) WORDS.get(text, Math.min(at, end - Long.BYTES)));
      while (found != 0) {
        int shift = Long.numberOfTrailingZeros(found) & -Byte.SIZE;
        int row = (int) ((found >>> shift) & 0xFF) * TRIGRAMS_PER_REGEX;
        found &= ~(0xFFL << shift);
        first |= owners[row];
        second |= owners[row + 1];
        third |= owners[row + 2];
      }
    }
    return always | (first & second & third);
  }

  /**
   * The number of each trigram of a word, in a byte. One branch for all six is seldom guessed
   * wrong.
   */
  private long numbersIn(long word) {
    long found = 0;
    for (int shift = 0; shift < Byte.SIZE * TRIGRAMS_PER_WORD; shift += Byte.SIZE) {
      found |= (numbers[hash((int) (word >>> shift)) & (numbers.length - 1)] & 0xFFL) << shift;
    }
    return found;
  }
}
