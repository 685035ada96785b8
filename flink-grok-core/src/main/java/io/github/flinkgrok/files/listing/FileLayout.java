package io.github.flinkgrok.files.listing;

import static io.github.flinkgrok.event.Messages.quote;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.flinkgrok.event.SpecException;
import io.github.flinkgrok.grok.Capture;
import io.github.flinkgrok.grok.Expression;
import io.github.flinkgrok.grok.ExpressionSpec;
import io.github.flinkgrok.regex.Extent;
import io.github.flinkgrok.regex.Matcher;
import io.github.flinkgrok.regex.Outcome;
import io.github.flinkgrok.regex.Regex;
import io.github.flinkgrok.regex.syntax.Node;
import io.github.flinkgrok.regex.syntax.Tree;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.flink.annotation.Internal;

/**
 * Applies {@code file-layout} to the paths of files and folders, which are given from below the
 * source's folder. One thread may use it at a time.
 */
@Internal
public final class FileLayout {
  private final List<Capture> captures;
  private final Matcher whole;
  private final Tree tree;
  private final boolean anchored;

  /**
   * At index n, the start of the layout that can only match the first n + 1 folders of a path. For
   * {@code ^(\d+)/(\d+)/(.*)} these are {@code ^(\d+)/} and {@code ^(\d+)/(\d+)/}.
   */
  private final List<Node> folderPrefixes = new ArrayList<>();

  private final Map<Integer, Matcher> prefixMatchers = new HashMap<>();

  public FileLayout(ExpressionSpec spec) {
    Expression expression = spec.compile();
    captures = expression.captures();
    whole = expression.matcher();
    tree = spec.tree();
    List<Node> items = items(tree.root()).toList();
    anchored =
        !items.isEmpty()
            && (items.get(0) == Node.Anchor.LINE_START
                || items.get(0).equals(Node.Peek.TEXT_START));
    // With a back reference, the rest of a path could change how its start is captured.
    if (anchored && !tree.root().has(Node.BackReference.class)) {
      findFolderPrefixes(items);
    }
  }

  private static Stream<Node> items(Node node) {
    return node instanceof Node.Sequence || node instanceof Node.Located
        ? node.children().stream().flatMap(FileLayout::items)
        : Stream.of(node);
  }

  private void findFolderPrefixes(List<Node> items) {
    for (int i = 0; i < items.size(); i++) {
      if (items.get(i).equals(Node.character('/'))) {
        folderPrefixes.add(Node.sequence(items.subList(0, i + 1)));
      } else if (canMatchSlash(items.get(i))) {
        return;
      }
    }
  }

  private static boolean canMatchSlash(Node node) {
    return node instanceof Node.Chars chars
        ? chars.set().contains('/')
        : node.children().stream().anyMatch(FileLayout::canMatchSlash);
  }

  public boolean matches(String file) {
    return matches(file.getBytes(UTF_8));
  }

  private boolean matches(byte[] path) {
    Outcome outcome = whole.search(path, 0, path.length, 0);
    if (outcome == Outcome.LIMIT) {
      throw new SpecException(
          "Option 'file-layout' needs too much work on " + quote(new String(path, UTF_8)) + ".");
    }
    // A line feed in a name starts no new line for ^.
    return outcome == Outcome.MATCH && (!anchored || whole.start(0) == 0);
  }

  /** None if the file does not match. */
  public List<PathField> fields(String file) {
    byte[] path = file.getBytes(UTF_8);
    return matches(path) ? captured(captures, whole, path) : List.of();
  }

  /** False if no file in the folder can match, at any depth. */
  public boolean mayMatchBelow(String folder) {
    if (!anchored) {
      return true;
    }
    byte[] path = (folder + "/").getBytes(UTF_8);
    return switch (whole.searchPartial(path, 0, path.length, 0)) {
      case MATCH -> whole.start(0) == 0;
      case NEEDS_MORE -> whole.resumeAt() == 0;
      default -> true;
    };
  }

  /** Fields that every matching file in the folder has, at any depth. There may be more. */
  public List<PathField> fieldsBelow(String folder) {
    byte[] path = (folder + "/").getBytes(UTF_8);
    if (whole.searchPartial(path, 0, path.length, 0) == Outcome.MATCH) {
      return captured(captures, whole, path);
    }
    int depth =
        (int) Math.min(folderPrefixes.size(), 1 + folder.chars().filter(c -> c == '/').count());
    if (depth == 0) {
      return List.of();
    }
    Matcher prefix = prefixMatchers.computeIfAbsent(depth - 1, this::compilePrefix);
    return prefix.search(path, 0, path.length, 0) == Outcome.MATCH
        ? captured(captures.stream().filter(each -> each.onlyGroup() >= 0).toList(), prefix, path)
        : List.of();
  }

  private Matcher compilePrefix(int index) {
    return Regex.compile(new Tree(folderPrefixes.get(index), tree.groups()), Extent.PREFIX)
        .matcher();
  }

  private static List<PathField> captured(List<Capture> wanted, Matcher match, byte[] path) {
    List<PathField> fields = new ArrayList<>();
    for (Capture capture : wanted) {
      int group = capture.group(match);
      if (group >= 0) {
        fields.add(new PathField(capture.name(), path, match.start(group), match.end(group)));
      }
    }
    return fields;
  }
}
