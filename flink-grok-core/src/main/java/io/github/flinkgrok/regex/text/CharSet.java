package io.github.flinkgrok.regex.text;

import java.util.Arrays;
import java.util.List;
import org.apache.flink.annotation.Internal;

/** An immutable set of code points. */
@Internal
public final class CharSet {
  private static final int LIMIT = Character.MAX_CODE_POINT + 1;

  public static final CharSet NONE = new CharSet(new int[0]);
  public static final CharSet ANY = NONE.negate();
  public static final CharSet ASCII = range(0, 0x7F);

  /** Ascending; a range starts at each even index and ends before the next bound. */
  private final int[] bounds;

  private final ByteSet firstBytes;

  private CharSet(int[] bounds) {
    this.bounds = bounds;
    ByteSet leads = ByteSet.NONE;
    for (int i = 0; i < bounds.length; i += 2) {
      leads =
          leads.union(ByteSet.range(Utf8.leadByte(bounds[i]), Utf8.leadByte(bounds[i + 1] - 1)));
    }
    this.firstBytes = leads.intersect(ByteSet.BOUNDARY);
  }

  public static CharSet of(int codePoint) {
    return range(codePoint, codePoint);
  }

  public static CharSet range(int first, int last) {
    return new CharSet(new int[] {first, last + 1});
  }

  public static CharSet anyOf(String characters) {
    return union(characters.codePoints().mapToObj(CharSet::of).toList());
  }

  /** From ascending bounds: each range's first code point, then the one after its last. */
  public static CharSet ofBounds(int[] bounds) {
    return new CharSet(bounds.clone());
  }

  public static CharSet union(List<CharSet> sets) {
    if (sets.size() <= 1) {
      return sets.isEmpty() ? NONE : sets.get(0);
    }
    int half = sets.size() / 2;
    return union(sets.subList(0, half)).union(union(sets.subList(half, sets.size())));
  }

  public CharSet union(CharSet other) {
    return combine(other, (mine, theirs) -> mine || theirs);
  }

  public CharSet intersect(CharSet other) {
    return combine(other, (mine, theirs) -> mine && theirs);
  }

  public CharSet minus(CharSet other) {
    return combine(other, (mine, theirs) -> mine && !theirs);
  }

  public CharSet negate() {
    return range(0, LIMIT - 1).minus(this);
  }

  private interface Membership {
    boolean of(boolean mine, boolean theirs);
  }

  private CharSet combine(CharSet other, Membership membership) {
    int[] merged = new int[bounds.length + other.bounds.length];
    int size = 0;
    int i = 0;
    int j = 0;
    while (i < bounds.length || j < other.bounds.length) {
      int mine = i < bounds.length ? bounds[i] : Integer.MAX_VALUE;
      int theirs = j < other.bounds.length ? other.bounds[j] : Integer.MAX_VALUE;
      i += mine <= theirs ? 1 : 0;
      j += theirs <= mine ? 1 : 0;
      if (membership.of(i % 2 == 1, j % 2 == 1) != (size % 2 == 1)) {
        merged[size++] = Math.min(mine, theirs);
      }
    }
    return new CharSet(Arrays.copyOf(merged, size));
  }

  public boolean contains(int codePoint) {
    if (codePoint < 0x80) {
      return firstBytes.contains(codePoint);
    }
    int found = Arrays.binarySearch(bounds, codePoint);
    return (found >= 0 ? found + 1 : ~found) % 2 == 1;
  }

  public boolean containsAll(CharSet other) {
    return equals(other) || other.minus(this).bounds.length == 0;
  }

  public boolean overlaps(CharSet other) {
    return firstBytes.overlaps(other.firstBytes) && intersect(other).bounds.length > 0;
  }

  public boolean isAscii() {
    return bounds.length == 0 || bounds[bounds.length - 1] <= 0x80;
  }

  public boolean hasAllNonAscii() {
    int length = bounds.length;
    return length > 0 && bounds[length - 2] <= 0x80 && bounds[length - 1] == LIMIT;
  }

  /** The only member, or -1. */
  public int single() {
    return bounds.length == 2 && bounds[1] == bounds[0] + 1 ? bounds[0] : -1;
  }

  /** The bytes that a member can start with. */
  public ByteSet firstBytes() {
    return firstBytes;
  }

  /** The bytes that occur in members only. */
  public ByteSet certainBytes() {
    return hasAllNonAscii()
        ? firstBytes.union(ByteSet.NON_ASCII)
        : firstBytes.minus(ByteSet.NON_ASCII);
  }

  /** The position after the member at {@code at}, or -1 if none stands there. */
  public int stepForward(byte[] text, int at, int end) {
    if (at >= end) {
      return -1;
    }
    int after = Utf8.after(text, at, end);
    return contains(Utf8.decode(text, at, after)) ? after : -1;
  }

  /** The position of the member before {@code at}, or -1 if none stands there. */
  public int stepBack(byte[] text, int at, int start) {
    if (at <= start) {
      return -1;
    }
    int before = Utf8.before(text, at, start);
    return contains(Utf8.decode(text, before, at)) ? before : -1;
  }

  /** The position after as many members as stand at {@code at}, but at most {@code most}. */
  public int skip(byte[] text, int at, int end, int most) {
    int position = at;
    for (int count = 0; count < most; count++) {
      int after = stepForward(text, position, end);
      if (after < 0) {
        break;
      }
      position = after;
    }
    return position;
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof CharSet set && Arrays.equals(bounds, set.bounds);
  }

  @Override
  public int hashCode() {
    return 31 * firstBytes.hashCode() + bounds.length;
  }
}
