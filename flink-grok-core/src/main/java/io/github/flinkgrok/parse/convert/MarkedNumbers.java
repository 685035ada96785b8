package io.github.flinkgrok.parse.convert;

import static io.github.flinkgrok.event.Messages.quote;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Rewrites a number such as {@code 1.300,25} as {@code 1300.25}, and hands it on. */
final class MarkedNumbers implements Conversion {
  /** Spreadsheets write a no-break space, or a narrow one, where their users see a space. */
  private static final List<String> SPACES = List.of(" ", "\u00A0", "\u202F");

  private static final int GROUP = 3;

  private final byte[][] decimal;
  private final byte[][] thousands;
  private final Conversion next;
  private final String badGroups;
  private final String strayPoint;
  private byte[] plain = new byte[32];

  MarkedNumbers(NumberMarks marks, Conversion next) {
    this.next = next;
    decimal = spellings(marks.decimal());
    thousands = spellings(marks.thousands());
    badGroups =
        "its thousands mark %s does not divide it in threes".formatted(quote(marks.thousands()));
    strayPoint = "the decimal mark is %s, not '.'".formatted(quote(marks.decimal()));
  }

  private static byte[][] spellings(String mark) {
    return (SPACES.contains(mark) ? SPACES : List.of(mark))
        .stream()
            .filter(each -> !each.isEmpty())
            .map(each -> each.getBytes(UTF_8))
            .toArray(byte[][]::new);
  }

  @Override
  public @Nullable String write(byte[] bytes, int start, int end, ColumnSink sink) {
    if (end - start > plain.length) {
      plain = new byte[end - start];
    }
    int firstDigit = bytes[start] == '-' || bytes[start] == '+' ? start + 1 : start;
    int at = endOfDigits(bytes, firstDigit, end);
    int size = copy(bytes, start, at, 0);
    boolean canLead = at > firstDigit && at - firstDigit <= GROUP && bytes[firstDigit] != '0';
    for (int mark; (mark = markLength(thousands, bytes, at, end)) > 0; ) {
      int group = at + mark;
      at = endOfDigits(bytes, group, end);
      if (!canLead || at - group != GROUP) {
        return badGroups;
      }
      size = copy(bytes, group, at, size);
    }
    int mark = markLength(decimal, bytes, at, end);
    if (mark > 0) {
      plain[size++] = '.';
    } else if (at < end && bytes[at] == '.') {
      return strayPoint;
    }
    return next.write(plain, 0, copy(bytes, at + mark, end, size), sink);
  }

  private int copy(byte[] bytes, int from, int to, int size) {
    System.arraycopy(bytes, from, plain, size, to - from);
    return size + to - from;
  }

  private static int endOfDigits(byte[] bytes, int from, int end) {
    int at = from;
    while (at < end && bytes[at] >= '0' && bytes[at] <= '9') {
      at++;
    }
    return at;
  }

  /** 0 if no spelling of the mark stands there. */
  private static int markLength(byte[][] spellings, byte[] bytes, int at, int end) {
    for (byte[] mark : spellings) {
      if (Arrays.equals(mark, 0, mark.length, bytes, at, Math.min(end, at + mark.length))) {
        return mark.length;
      }
    }
    return 0;
  }
}
