package io.github.flinkgrok.files.listing;

import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * One walk through the folders of a glob. Links are followed last and once each, so a file has its
 * own name where that matches, and no arrangement of links makes the walk endless.
 */
final class FolderWalk {
  private static final Comparator<Visit> BY_PATH = Comparator.comparing(Visit::below);

  /**
   * @param step the step of the glob that the names in this folder must pass
   */
  private record Visit(FolderEntry entry, String below, int step, @Nullable Visit parent) {
    Target target() {
      return new Target(entry.identity(), step);
    }

    boolean isLoop() {
      for (Visit outer = parent; outer != null; outer = outer.parent) {
        if (outer.target().equals(target())) {
          return true;
        }
      }
      return false;
    }
  }

  private record Target(Object identity, int step) {}

  private record Link(Object folder, String name, int step) {}

  private final FileGlob.Steps steps;
  private final Predicate<String> chooses;
  private final FileGlob.FolderFilter folders;
  private final Map<Object, ListedFile> found = new LinkedHashMap<>();
  private final Queue<Visit> links = new ArrayDeque<>();
  private final Set<Link> linksMet = new HashSet<>();

  FolderWalk(FileGlob.Steps steps, Predicate<String> chooses, FileGlob.FolderFilter folders) {
    this.steps = steps;
    this.chooses = chooses;
    this.folders = folders;
  }

  Collection<ListedFile> from(FolderEntry start) throws IOException {
    links.add(new Visit(start, start.isFolder() ? "" : start.path().getName(), 0, null));
    while (!links.isEmpty()) {
      visit(links.remove());
    }
    return found.values();
  }

  private void visit(Visit visit) throws IOException {
    FolderEntry entry = visit.entry();
    if (!entry.isFolder()) {
      if (visit.step() == steps.count() && chooses.test(visit.below())) {
        int inode = entry.identity().equals(entry.path()) ? 0 : entry.identity().hashCode();
        found.putIfAbsent(
            entry.identity(),
            new ListedFile(entry.path(), visit.below(), entry.size(), entry.modified(), inode));
      }
    } else if (visit.parent() == null
        || (!visit.isLoop() && folders.enters(entry.path(), visit.below()))) {
      for (Visit child : children(visit)) {
        if (!child.entry().isLink()) {
          visit(child);
        } else if (linksMet.add(
            new Link(entry.identity(), child.entry().path().getName(), child.step()))) {
          links.add(child);
        }
      }
    }
  }

  /** In the order of their names, so that the same name wins in every listing. */
  private List<Visit> children(Visit folder) throws IOException {
    List<Visit> children = new ArrayList<>();
    for (FolderEntry child :
        folder.entry().children(name -> !steps.after(folder.step(), name).isEmpty())) {
      String name = child.path().getName();
      String below = folder.below().isEmpty() ? name : folder.below() + "/" + name;
      for (int step : steps.after(folder.step(), name)) {
        children.add(new Visit(child, below, step, folder));
      }
    }
    children.sort(BY_PATH);
    return children;
  }
}
