package io.github.flinkgrok.files.listing;

import static io.github.flinkgrok.event.Messages.printable;
import static io.github.flinkgrok.event.Messages.quote;
import static io.github.flinkgrok.files.listing.FolderEntry.isLocal;

import io.github.flinkgrok.event.SpecException;
import io.github.flinkgrok.grok.Globs;
import java.io.File;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.flink.annotation.Internal;
import org.apache.flink.core.fs.Path;
import org.apache.flink.util.function.FunctionWithException;

/**
 * Finds the files that a path names: a file, all below a folder, or all that a glob matches. One
 * thread may use it at a time.
 */
@Internal
public final class FileGlob {
  private static final String ANY_FOLDERS = "**";

  private final String pathOrGlob;
  private final Map<String, Step> compiled = new HashMap<>();

  /** What stands between two slashes. */
  private record Step(String text, Globs glob) {
    boolean takes(String name) {
      return name.equals(text) || ((!isHidden(name) || isHidden(text)) && glob.match(name));
    }
  }

  /** Chooses the folders to list. */
  public interface FolderFilter {
    /**
     * Whether to list a folder.
     *
     * @param below its path below the folder that the glob begins in
     */
    boolean enters(Path folder, String below);
  }

  public FileGlob(String pathOrGlob) {
    this.pathOrGlob = pathOrGlob;
  }

  /** Fails on a path that cannot be read as one. */
  public static void check(String path) {
    try {
      var unused = new Path(path);
    } catch (IllegalArgumentException e) {
      throw new SpecException(
          "Option 'path' is %s, which is no path. Write ./ before a name that holds a colon."
              .formatted(quote(path)),
          e);
    }
  }

  /**
   * Each file once, however many ways lead to it.
   *
   * @param chooses tests a file's path below the folder that the glob begins in
   */
  public Collection<ListedFile> list(Predicate<String> chooses) throws IOException {
    return list(chooses, (folder, below) -> true);
  }

  /** The same without the folders that a filter refuses. */
  public Collection<ListedFile> list(Predicate<String> chooses, FolderFilter folders)
      throws IOException {
    Path path = new Path(pathOrGlob).makeQualified(new Path(pathOrGlob).getFileSystem());
    Path base =
        base(
            path,
            part ->
                isLocal(part) ? FolderEntry.at(part) != null : part.getFileSystem().exists(part));
    FolderWalk walk = new FolderWalk(steps(base, path), chooses, folders);
    FolderEntry start = FolderEntry.at(base);
    return start == null ? List.of() : walk.from(start);
  }

  /**
   * What {@link #list} would give as {@link ListedFile#below} if the file were there; empty if it
   * would not find it. Both paths are absolute. No file system but the local one is asked.
   */
  public Optional<String> wouldFind(String fileName) throws IOException {
    Path path = withScheme(pathOrGlob);
    Path file = withScheme(fileName);
    Path base = base(path, part -> isLocal(part) && new File(part.getPath()).exists());
    Steps steps = steps(base, path);
    List<String> names = namesBelow(base, file);
    if (names.isEmpty() && isLocal(base) && isLocal(file)) {
      names = namesBelow(withoutLinks(base), withoutLinks(file));
    }
    List<Integer> reached = List.of(0);
    for (String name : names) {
      reached =
          reached.stream().flatMap(step -> steps.after(step, name).stream()).distinct().toList();
    }
    return !names.isEmpty() && reached.contains(steps.count())
        ? Optional.of(String.join("/", names))
        : Optional.empty();
  }

  private static Path withScheme(String written) {
    Path path = new Path(written);
    return path.toUri().getScheme() == null ? new Path("file", null, path.getPath()) : path;
  }

  private static Path withoutLinks(Path local) throws IOException {
    return new Path(new File(local.getPath()).getCanonicalPath());
  }

  /** What stands before the first wildcard. */
  private static Path base(Path path, FunctionWithException<Path, Boolean, IOException> exists)
      throws IOException {
    Path base = path;
    for (Path part = path; part != null; part = part.getParent()) {
      if (part.getName().chars().anyMatch(c -> "*?[{".indexOf(c) >= 0) && !exists.apply(part)) {
        base = part.getParent();
      }
    }
    return base;
  }

  /** None for a path that is not below the folder. */
  private static List<String> namesBelow(Path folder, Path path) {
    List<String> names = new ArrayList<>();
    for (Path part = path; part != null; part = part.getParent()) {
      if (part.equals(folder)) {
        return names;
      }
      names.add(0, part.getName());
    }
    return List.of();
  }

  private Steps steps(Path base, Path path) throws IOException {
    List<Step> steps = new ArrayList<>();
    for (String name : namesBelow(base, path)) {
      try {
        steps.add(compiled.computeIfAbsent(name, text -> new Step(text, Globs.ofFileName(text))));
      } catch (IllegalArgumentException e) {
        throw new IOException(
            "The path %s names no file, and %s is no glob: %s."
                .formatted(printable(pathOrGlob), quote(name), e.getMessage()),
            e);
      }
    }
    return new Steps(steps);
  }

  /** The parts of the glob from its first wildcard on. Past the last, any name will do. */
  static final class Steps {
    private final List<Step> steps;

    private Steps(List<Step> steps) {
      this.steps = steps;
    }

    int count() {
      return steps.size();
    }

    /** The steps that can come next once a name has passed this one; none if it does not pass. */
    List<Integer> after(int step, String name) {
      List<Integer> same = isHidden(name) ? List.of() : List.of(step);
      if (step == steps.size()) {
        return same;
      }
      if (steps.get(step).text().equals(ANY_FOLDERS)) {
        return Stream.concat(after(step + 1, name).stream(), same.stream()).toList();
      }
      return steps.get(step).takes(name) ? List.of(step + 1) : List.of();
    }
  }

  /** As for Flink's own file source, whose sinks write unfinished files under such names. */
  private static boolean isHidden(String name) {
    return name.startsWith(".") || name.startsWith("_");
  }
}
