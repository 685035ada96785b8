package io.github.flinkgrok.regex.syntax;

/** The inline options of both dialects, by meaning: their letters differ. */
enum Flag {
  IGNORE_CASE,
  UNICODE_CASE,
  DOT_ALL,
  MULTILINE,
  UNIX_LINES,
  COMMENTS,
  ASCII_CLASSES,
  UNICODE_CLASSES
}
