package io.github.flinkgrok.parse.parsers;

import static io.github.flinkgrok.event.Messages.quote;

import io.github.flinkgrok.decode.Bytes;

/** A parser that takes names from the text, and whose values may have backslash escapes. */
abstract class EscapedTextParser extends FieldParser {
  final NameCache names = new NameCache();

  /** The values of the current text that had escapes. */
  final Bytes resolved = new Bytes();

  /** Adds a field, copying its value only if it has a backslash. False if it is malformed. */
  final boolean addEscaped(String name, byte[] text, int start, int end, Unescaper unescaper) {
    if (!Unescaper.hasBackslash(text, start, end)) {
      fields.add(name, text, start, end);
      return true;
    }
    int from = resolved.length();
    String fault = unescaper.append(text, start, end, resolved);
    if (fault != null) {
      return badValue(name, fault);
    }
    fields.add(name, resolved.array(), from, resolved.length());
    return true;
  }

  /** Records the problem, and returns false. */
  final boolean badValue(String name, String fault) {
    malformed("the value of " + quote(name) + " has " + fault);
    return false;
  }
}
