package io.github.flinkgrok.parse.parsers;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.flinkgrok.parse.parsers.KvSettings.BareWords;
import io.github.flinkgrok.regex.text.Scan;
import io.github.flinkgrok.regex.text.Utf8;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Reads {@code a=1 b="x y"}. White space around a name or an unquoted value is not part of it. */
final class KvParser extends EscapedTextParser {
  private static final byte[] TRUE = "true".getBytes(UTF_8);
  private static final int MALFORMED = -1;

  private final byte[] pairSeparator;
  private final byte[] valueSeparator;
  private final String trim;
  private final BareWords bareWords;
  private final Unescaper unescaper = Unescaper.forQuotedStrings();

  /** The last unquoted value, which is held back because bare words may extend it. */
  private @Nullable String openName;

  private int openStart;
  private int openEnd;

  KvParser(KvSettings settings) {
    this.pairSeparator = settings.pairSeparator().getBytes(UTF_8);
    this.valueSeparator = settings.valueSeparator().getBytes(UTF_8);
    this.trim = settings.trim();
    this.bareWords = settings.bareWords();
  }

  @Override
  ParseResult read(byte[] text, int start, int end) {
    resolved.clear();
    openName = null;
    boolean anyPair = false;
    for (int at = nextWord(text, start, end); at < end; at = nextWord(text, at, end)) {
      // A phrase in double quotes is one word, whatever separators it holds.
      int afterQuote = text[at] == '"' ? Unescaper.unescapedIndex(text, at + 1, end, '"') + 1 : at;
      if (afterQuote > end) {
        String cause = "a quote is not closed";
        return anyPair ? malformed(cause) : miss(cause);
      }
      int nameEnd = nameEnd(text, afterQuote, end);
      if (nameEnd > at && startsWith(text, nameEnd, end, valueSeparator)) {
        anyPair = true;
        closeValue(text);
        at = value(name(text, at, afterQuote, nameEnd), text, nameEnd + valueSeparator.length, end);
        if (at == MALFORMED) {
          return ParseResult.MALFORMED;
        }
      } else {
        int wordEnd = wordEnd(text, nameEnd, end);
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
    int valueEnd = wordEnd(text, first, end);
    if (bareWords == BareWords.VALUE) {
      openName = name;
      openStart = first;
      openEnd = valueEnd;
    } else {
      addTrimmed(name, text, first, Ascii.trimEnd(text, first, valueEnd));
    }
    return valueEnd;
  }

  private int quotedValue(String name, byte[] text, int open, int end) {
    int close = Unescaper.unescapedIndex(text, open + 1, end, text[open]);
    if (close == end) {
      badValue(name, "no closing quote");
      return MALFORMED;
    }
    int wordEnd = wordEnd(text, close + 1, end);
    int rest = trimStart(text, Ascii.skipSpaces(text, close + 1, wordEnd), wordEnd);
    if (Ascii.skipSpaces(text, rest, wordEnd) < wordEnd) {
      badValue(name, "text after its closing quote");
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
    while (at < end) {
      if (pairSeparator.length > 0 && startsWith(text, at, end, pairSeparator)) {
        at += pairSeparator.length;
      } else if (Ascii.isSpace(text[at])) {
        at++;
      } else {
        break;
      }
    }
    return at;
  }

  /** The index of the next separator of either kind, or {@code end}. */
  private int nameEnd(byte[] text, int start, int end) {
    int at = candidate(text, start, end, valueSeparator[0] & 0xFF);
    while (at < end && !startsWith(text, at, end, valueSeparator) && !endsWord(text, at, end)) {
      at = candidate(text, at + 1, end, valueSeparator[0] & 0xFF);
    }
    return at;
  }

  /** The index of the next pair separator, or {@code end}. */
  private int wordEnd(byte[] text, int start, int end) {
    int at = candidate(text, start, end, 0);
    while (at < end && !endsWord(text, at, end)) {
      at = candidate(text, at + 1, end, 0);
    }
    return at;
  }

  /** The next byte that is {@code other} or may start a pair separator. */
  private int candidate(byte[] text, int start, int end, int other) {
    return pairSeparator.length == 0
        ? Scan.until(text, start, end, other, other, ' ' + 1, false)
        : Scan.until(text, start, end, other, pairSeparator[0] & 0xFF, 0, false);
  }

  private boolean endsWord(byte[] text, int at, int end) {
    return pairSeparator.length == 0
        ? Ascii.isSpace(text[at])
        : startsWith(text, at, end, pairSeparator);
  }

  private static boolean startsWith(byte[] text, int at, int end, byte[] separator) {
    int length = separator.length;
    return length <= end - at
        && text[at] == separator[0]
        && (length == 1 || Arrays.equals(text, at, at + length, separator, 0, length));
  }
}
