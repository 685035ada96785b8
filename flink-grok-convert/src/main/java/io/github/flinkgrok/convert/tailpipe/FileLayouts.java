package io.github.flinkgrok.convert.tailpipe;

import static java.util.stream.Collectors.joining;

import io.github.flinkgrok.event.SpecException;
import io.github.flinkgrok.grok.ExpressionSpec;
import io.github.flinkgrok.grok.PatternLibrary;
import io.github.flinkgrok.regex.Dialect;
import io.github.flinkgrok.regex.Extent;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Rewrites a {@code file_layout} as a {@code file-layout}. Ours is searched for in the whole path.
 * Tailpipe's is matched folder by folder, so it starts in the first folder, and enters a folder
 * below its own depth only through a wildcard.
 */
final class FileLayouts {
  private static final int MOST_OPTIONAL_FOLDERS = 6;
  private static final Pattern OPTIONAL_FOLDER =
      Pattern.compile("\\((?:\\?:)?+([^()/]*+/[^()]*+)\\)\\?");
  private static final Pattern WILDCARD = Pattern.compile("%\\{(?:DATA|GREEDYDATA|NOTSPACE)");

  /** A slash that is not in a character class. */
  private static final String SEPARATOR = "/(?![^\\[\\]]*+(?<!\\\\)])";

  private FileLayouts() {}

  /**
   * @param layout in our grok dialect
   */
  static ExpressionSpec of(String layout, PatternLibrary library) {
    // Checked first, so that a mistake is shown in the text that the user wrote.
    var unused = expression(layout, library);
    if (OPTIONAL_FOLDER.matcher(layout).results().count() > MOST_OPTIONAL_FOLDERS) {
      throw new SpecException(
          "It has more than " + MOST_OPTIONAL_FOLDERS + " optional folders. Write fewer.");
    }
    return expression(
        alternatives(layout)
            .map(each -> "\\A" + depthCheck(each, library) + "[^/]*?(?:" + each + ")")
            .collect(joining("|")),
        library);
  }

  /** The layout with and without each optional folder. */
  private static Stream<String> alternatives(String layout) {
    Matcher optional = OPTIONAL_FOLDER.matcher(layout);
    if (!optional.find()) {
      return Stream.of(layout);
    }
    String before = layout.substring(0, optional.start());
    String after = layout.substring(optional.end());
    return Stream.of(optional.group(1), "").flatMap(part -> alternatives(before + part + after));
  }

  /** Refuses a path with more folders than the layout, unless they match the whole layout too. */
  private static String depthCheck(String layout, PatternLibrary library) {
    List<String> parts = List.of(layout.split(SEPARATOR, -1));
    int depth = parts.size();
    if (layout.endsWith("/") || (depth > 1 && WILDCARD.matcher(parts.get(depth - 2)).find())) {
      return "";
    }
    String notDeeper = "(?!(?:[^/]*/){" + depth + "})";
    String unnamed =
        layout.replaceAll("(%\\{\\w+):[^}]*}", "$1}").replaceAll("\\(\\?<\\w+>", "(?:");
    boolean canMatchFolder =
        !layout.matches("(?s).*(?:\\$|\\\\z)")
            && expression(unnamed, library).compile().captures().isEmpty();
    return canMatchFolder
        ? "(?:%s|(?=[^/]*?(?:%s)/(?<=\\A(?:[^/]*/){1,%s})))".formatted(notDeeper, unnamed, depth)
        : notDeeper;
  }

  private static ExpressionSpec expression(String grok, PatternLibrary library) {
    return ExpressionSpec.of(Dialect.GROK, grok, library, Extent.ANYWHERE);
  }
}
