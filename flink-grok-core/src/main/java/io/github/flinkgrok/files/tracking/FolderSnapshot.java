package io.github.flinkgrok.files.tracking;

import io.github.flinkgrok.files.FileOptions;
import io.github.flinkgrok.files.content.Content;
import io.github.flinkgrok.files.content.FileText;
import io.github.flinkgrok.files.content.MissingFileException;
import io.github.flinkgrok.files.listing.ListedFile;
import io.github.flinkgrok.files.pruning.FileSelection;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.flink.annotation.Internal;
import org.apache.flink.core.fs.Path;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Finds the files of a bounded read, as they were at one time.
 *
 * <p>Rotation can give a name to another file between the listing and the look at that file's
 * start. So a listing counts only if each name held the same text before it and after it.
 */
@Internal
public final class FolderSnapshot {
  private static final Logger LOG = LoggerFactory.getLogger(FolderSnapshot.class);
  private static final int MOST_LISTINGS = 10;

  private sealed interface Look {
    ListedFile listed();
  }

  private record Seen(ListedFile listed, Content content) implements Look {}

  private record Failed(ListedFile listed, IOException failure) implements Look {}

  private final FileOptions options;

  private final FileSelection selection;

  /** What the latest listing showed. */
  private Map<Path, Look> looks = Map.of();

  /** Those of them that the listing before agrees with, oldest first. */
  private final List<Look> confirmed = new ArrayList<>();

  private FolderSnapshot(FileOptions options, FileSelection selection) {
    this.options = options;
    this.selection = selection;
  }

  /** Oldest first. */
  public static List<Sighting> take(FileOptions options, FileSelection selection)
      throws IOException {
    return new FolderSnapshot(options, selection).take();
  }

  private List<Sighting> take() throws IOException {
    List<ListedFile> files = selection.list();
    compare(files);
    int calmListings = 0;
    for (int listings = 2; ; listings++) {
      files = selection.list();
      Collection<Look> displaced = compare(files);
      calmListings = displaced.isEmpty() ? calmListings + 1 : 0;
      // A listing can miss a file that is being renamed. After two calm ones, a file is just new.
      if (calmListings == 2 || (calmListings == 1 && confirmed.size() == looks.size())) {
        break;
      }
      if (calmListings == 0 && listings >= MOST_LISTINGS) {
        for (Look look : displaced) {
          failOrSkip(look);
        }
        break;
      }
    }
    if (files.isEmpty() && !(selection.leftOutAny() && selection.finder().findsAny())) {
      FileNotFoundException nothing = selection.finder().nothingFound();
      if (!options.skipMissingFiles()) {
        throw nothing;
      }
      LOG.warn("{}", nothing.getMessage());
    }
    return found();
  }

  /** Gives the files of the listing before whose names no longer hold their text. */
  private Collection<Look> compare(List<ListedFile> files) {
    Map<Path, Look> unconfirmed = new LinkedHashMap<>(looks);
    looks = new LinkedHashMap<>();
    confirmed.clear();
    for (ListedFile file : files) {
      if (!file.isBlank()) {
        looks.put(file.path(), look(file, unconfirmed));
      }
    }
    return unconfirmed.values();
  }

  private Look look(ListedFile file, Map<Path, Look> unconfirmed) {
    Look before = unconfirmed.get(file.path());
    if (before != null && before.listed().equals(file)) {
      return confirm(before, unconfirmed);
    }
    try (FileText text = FileText.open(file)) {
      Look look = new Seen(file, text.content());
      boolean grown = before instanceof Seen seen && text.holds(seen.content());
      return grown ? confirm(look, unconfirmed) : look;
    } catch (IOException e) {
      return new Failed(file, e);
    }
  }

  private Look confirm(Look look, Map<Path, Look> unconfirmed) {
    unconfirmed.remove(look.listed().path());
    confirmed.add(look);
    return look;
  }

  private List<Sighting> found() throws IOException {
    List<Sighting> found = new ArrayList<>();
    Map<String, Seen> plain = new HashMap<>();
    for (Look look : confirmed) {
      if (look instanceof Seen seen && !seen.content().compressed()) {
        plain.put(look.listed().path().toString(), seen);
      }
    }
    for (Look look : confirmed) {
      if (!selection.wants(look.listed())) {
        continue;
      }
      Seen original = plain.get(look.listed().pathWithoutSuffix());
      if (original != null && isCompressedCopy(look, original)) {
        LOG.info("{} is left out as a copy of {}.", look.listed().name(), original.listed().name());
      } else if (look instanceof Seen seen) {
        found.add(Sighting.once(seen.listed(), seen.content(), seen.content().textLength()));
      } else {
        failOrSkip(look);
      }
    }
    return found;
  }

  /** A compressor removes the original only when its copy is whole. */
  private static boolean isCompressedCopy(Look look, Seen original) {
    if (!(look instanceof Seen seen)) {
      return look.listed().size() == 0;
    }
    if (!seen.content().compressed() || !seen.content().head().equals(original.content().head())) {
      return false;
    }
    try (FileText text = FileText.open(seen.listed())) {
      return text.plainContent().equals(original.content());
    } catch (IOException e) {
      LOG.debug("{} starts as its original does, and is unfinished.", look.listed().name(), e);
      return true;
    }
  }

  private void failOrSkip(Look look) throws IOException {
    IOException failure =
        look instanceof Failed failed ? failed.failure() : new MissingFileException(look.listed());
    if (!(failure instanceof MissingFileException missing)) {
      throw failure;
    }
    missing.failOrSkip(options.skipMissingFiles());
  }
}
