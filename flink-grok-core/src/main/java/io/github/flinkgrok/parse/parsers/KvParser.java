package io.github.flinkgrok.parse.parsers;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.flinkgrok.parse.BareWords;
import io.github.flinkgrok.regex.text.Scan;
import io.github.flinkgrok.regex.text.Utf8;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Reads {@code a=1 b="x y"}. White space around a name or an unquoted value is not part of it. */
final class KvParser extends EscapedTextParser {
  private static final byte[] TRUE = "true".getBytes(UTF_8);
  private static final int MALFORMED = -1;
  private static final String OPENING = "([<";
  private static final String CLOSING = ")]>";

  private final Separators pairSeparators;
  private final Separators valueSeparators;
  private final boolean brackets;
  private final String trim;
  private final BareWords bareWords;
  private final Unescaper unescaper = Unescaper.forQuotedStrings();

  /** The value separator, if the settings allow {@link #plainPairs}; else 0. */
  private final int plainSeparator;

  /** The last index found for each closing bracket, so that no stretch is searched twice. */
  private final int[] closingAt = new int[CLOSING.length()];

  /** The last unquoted value, which is held back because bare words may extend it. */
  private @Nullable String openName;

  private int openStart;
  private int openEnd;

  KvParser(KvSettings settings) {
    List<String> betweenPairs = settings.pairSeparators();
    this.pairSeparators =
        new Separators(betweenPairs.isEmpty() ? Separators.WHITE_SPACE : betweenPairs);
    this.valueSeparators = new Separators(settings.valueSeparators());
    this.brackets = settings.brackets();
    this.trim = settings.trim();
    this.bareWords = settings.bareWords();
    String separator = String.join("", settings.valueSeparators());
    boolean plain =
        betweenPairs.isEmpty() && !brackets && trim.isEmpty() && separator.matches("[#-~]");
    this.plainSeparator = plain ? separator.charAt(0) : 0;
  }

  @Override
  ParseResult read(byte[] text, int start, int end) {
    resolved.clear();
    openName = null;
    Arrays.fill(closingAt, -1);
    boolean anyPair = false;
    for (int at = nextWord(text, start, end); at < end; at = nextWord(text, at, end)) {
      int rest = plainSeparator == 0 ? at : plainPairs(text, at, end);
      if (rest == end) {
        return ParseResult.HIT;
      }
      at = rest;
      // A phrase in double quotes is one word, whatever separators it holds.
      int afterQuote = text[at] == '"' ? Unescaper.unescapedIndex(text, at + 1, end, '"') + 1 : at;
      if (afterQuote > end) {
        String cause = "a quote is not closed";
        return anyPair ? malformed(cause) : miss(cause);
      }
      int nameEnd = nameEnd(text, afterQuote, end);
      int value = nameEnd + valueSeparators.lengthAt(text, nameEnd, end);
      if (nameEnd > at && value > nameEnd) {
        anyPair = true;
        closeValue(text);
        at = value(name(text, at, afterQuote, nameEnd), text, value, end);
        if (at == MALFORMED) {
          return ParseResult.MALFORMED;
        }
      } else {
        int wordEnd = pairSeparators.next(text, nameEnd, end);
        if (bareWords == BareWords.KEY) {
          fields.add(name(text, at, afterQuote, wordEnd), TRUE, 0, TRUE.length);
        }
        openEnd = wordEnd;
        at = wordEnd;
      }
    }
    closeValue(text);
    return anyPair ? ParseResult.HIT : miss("the text has no pair");
  }

  /**
   * A fast path for the usual run of pairs: {@code a=1 b="x y"}, with one space between them and no
   * escapes. Unless the run ends the text, its last pair is left unread, as bare words may extend
   * it.
   *
   * @return where the unread text starts
   */
  private int plainPairs(byte[] text, int start, int end) {
    String name = null;
    int pairStart = start;
    int valueStart = 0;
    int valueEnd = 0;
    for (int at = start; at < end; ) {
      int separator = Scan.until(text, at, end, plainSeparator, '"', ' ' + 1, false);
      if (separator == at
          || separator >= end - 1
          || text[separator] != plainSeparator
          || text[separator + 1] == '\'') {
        return pairStart;
      }
      int quotes = text[separator + 1] == '"' ? 1 : 0;
      int from = separator + 1 + quotes;
      int to =
          quotes == 0
              ? Scan.until(text, from, end, 0, 0, ' ' + 1, false)
              : Scan.until(text, from, end, '"', '\\', 0, false);
      int next = to + quotes;
      if ((quotes == 1 && !Ascii.isAt(text, to, end, '"')) || (next < end && text[next] != ' ')) {
        return pairStart;
      }
      if (name == null) {
        closeValue(text);
      } else {
        fields.add(name, text, valueStart, valueEnd);
      }
      name = names.get(text, at, separator);
      pairStart = at;
      valueStart = from;
      valueEnd = to;
      at = next + 1;
    }
    fields.add(Objects.requireNonNull(name), text, valueStart, valueEnd);
    return end;
  }

  private String name(byte[] text, int start, int afterQuote, int end) {
    int trimmed = Ascii.trimEnd(text, start, end);
    if (afterQuote != trimmed) {
      return names.get(text, start, trimmed);
    }
    int from = resolved.length();
    return unescaper.append(text, start + 1, trimmed - 1, resolved) == null
        ? names.get(resolved.array(), from, resolved.length())
        : names.get(text, start + 1, trimmed - 1);
  }

  /** Reads the value after a value separator, and returns where it ends. */
  private int value(String name, byte[] text, int start, int end) {
    int first = start;
    while (first < end && Ascii.isSpace(text[first]) && !endsWord(text, first, end)) {
      first++;
    }
    if (first < end && (text[first] == '"' || text[first] == '\'')) {
      return quotedValue(name, text, first, end);
    }
    int close = brackets && first < end ? closingBracket(text, first, end) : end;
    if (close < end) {
      addTrimmed(name, text, first + 1, close);
      return close + 1;
    }
    int valueEnd = pairSeparators.next(text, first, end);
    if (bareWords == BareWords.VALUE) {
      openName = name;
      openStart = first;
      openEnd = valueEnd;
    } else {
      addTrimmed(name, text, first, Ascii.trimEnd(text, first, valueEnd));
    }
    return valueEnd;
  }

  /** The bracket that closes the one at {@code open} and ends the value, or else {@code end}. */
  private int closingBracket(byte[] text, int open, int end) {
    int kind = OPENING.indexOf(text[open]);
    if (kind < 0) {
      return end;
    }
    if (closingAt[kind] < open) {
      closingAt[kind] = Scan.until(text, open, end, CLOSING.charAt(kind));
    }
    int close = closingAt[kind];
    return close + 1 >= end || endsWord(text, close + 1, end) ? close : end;
  }

  private int quotedValue(String name, byte[] text, int open, int end) {
    int close = Unescaper.unescapedIndex(text, open + 1, end, text[open]);
    if (close == end) {
      badValue(name, "no closing quote");
      return MALFORMED;
    }
    int wordEnd = pairSeparators.next(text, close + 1, end);
    int rest = trimStart(text, Ascii.skipSpaces(text, close + 1, wordEnd), wordEnd);
    if (Ascii.skipSpaces(text, rest, wordEnd) < wordEnd) {
      badValue(name, "text after its closing quote; check its escapes, or 'kv.pair-separator'");
      return MALFORMED;
    }
    if (!Unescaper.hasBackslash(text, open + 1, close)) {
      addTrimmed(name, text, open + 1, close);
      return wordEnd;
    }
    int from = resolved.length();
    String fault = unescaper.append(text, open + 1, close, resolved);
    if (fault != null) {
      badValue(name, fault);
      return MALFORMED;
    }
    addTrimmed(name, resolved.array(), from, resolved.length());
    return wordEnd;
  }

  private void closeValue(byte[] text) {
    if (openName != null) {
      int start = Ascii.skipSpaces(text, openStart, openEnd);
      addTrimmed(openName, text, start, Ascii.trimEnd(text, start, openEnd));
      openName = null;
    }
  }

  private void addTrimmed(String name, byte[] bytes, int start, int end) {
    if (trim.isEmpty()) {
      fields.add(name, bytes, start, end);
      return;
    }
    int from = trimStart(bytes, start, end);
    int to = end;
    while (to > from && isTrimmed(bytes, Utf8.before(bytes, to, from), to)) {
      to = Utf8.before(bytes, to, from);
    }
    fields.add(name, bytes, from, to);
  }

  private int trimStart(byte[] bytes, int start, int end) {
    int at = start;
    while (at < end && isTrimmed(bytes, at, Utf8.after(bytes, at, end))) {
      at = Utf8.after(bytes, at, end);
    }
    return at;
  }

  private boolean isTrimmed(byte[] bytes, int from, int to) {
    return trim.indexOf(Utf8.decode(bytes, from, to)) >= 0;
  }

  /** Skips pair separators and white space. */
  private int nextWord(byte[] text, int start, int end) {
    int at = start;
    while (at < end && (endsWord(text, at, end) || Ascii.isSpace(text[at]))) {
      at += Math.max(1, pairSeparators.lengthAt(text, at, end));
    }
    return at;
  }

  /** The index of the next separator of either kind, or {@code end}. */
  private int nameEnd(byte[] text, int start, int end) {
    int at = start;
    while (at < end && valueSeparators.lengthAt(text, at, end) == 0 && !endsWord(text, at, end)) {
      at++;
    }
    return at;
  }

  private boolean endsWord(byte[] text, int at, int end) {
    return pairSeparators.lengthAt(text, at, end) > 0;
  }
}
