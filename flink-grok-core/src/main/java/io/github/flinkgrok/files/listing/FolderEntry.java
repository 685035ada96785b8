package io.github.flinkgrok.files.listing;

import static io.github.flinkgrok.event.Messages.printable;

import java.io.FileNotFoundException;
import java.io.IOException;
import java.net.URI;
import java.nio.file.AccessDeniedException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.flink.core.fs.FileStatus;
import org.apache.flink.core.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * A file or folder, as its file system describes it.
 *
 * <p>Local ones are looked up through {@code java.nio}. Flink's own listing cannot tell a file that
 * is absent from one that it may not see, and garbles names with a colon, a backslash, or bytes
 * that the locale does not know. Their paths here are URIs, which keep every byte.
 *
 * @param identity the same for all the ways that lead to it
 */
record FolderEntry(
    Path path, boolean isFolder, boolean isLink, long size, long modified, Object identity) {
  static boolean isLocal(Path path) {
    return "file".equals(path.toUri().getScheme());
  }

  /** Null if there is none. */
  static @Nullable FolderEntry at(Path path) throws IOException {
    if (isLocal(path)) {
      try {
        java.nio.file.Path file = java.nio.file.Path.of(path.getPath());
        return local(file, pathOf(file));
      } catch (InvalidPathException e) {
        throw new IOException(
            "Cannot look up %s: the JVM's locale lacks its characters. Set LC_ALL to C.UTF-8."
                .formatted(printable(path.toString())),
            e);
      }
    }
    try {
      return of(path.getFileSystem().getFileStatus(path));
    } catch (FileNotFoundException e) {
      return null;
    }
  }

  /** Those whose names pass the filter; none if the folder has gone. */
  List<FolderEntry> children(Predicate<String> names) throws IOException {
    if (isLocal(path)) {
      return localChildren(names);
    }
    try {
      FileStatus[] children = path.getFileSystem().listStatus(path);
      return children == null
          ? List.of()
          : Stream.of(children)
              .filter(child -> names.test(child.getPath().getName()))
              .map(FolderEntry::of)
              .toList();
    } catch (FileNotFoundException e) {
      return List.of();
    }
  }

  private static FolderEntry of(FileStatus status) {
    return new FolderEntry(
        status.getPath(),
        status.isDir(),
        false,
        status.getLen(),
        status.getModificationTime(),
        status.getPath());
  }

  private List<FolderEntry> localChildren(Predicate<String> names) throws IOException {
    List<java.nio.file.Path> files = new ArrayList<>();
    try (DirectoryStream<java.nio.file.Path> folder =
        Files.newDirectoryStream(java.nio.file.Path.of(path.toUri()))) {
      folder.forEach(files::add);
    } catch (NoSuchFileException | NotDirectoryException e) {
      return List.of();
    } catch (IOException | DirectoryIteratorException e) {
      throw failure("list the folder", path, e);
    }
    List<FolderEntry> children = new ArrayList<>();
    for (java.nio.file.Path file : files) {
      Path child = pathOf(file);
      FolderEntry entry = names.test(child.getName()) ? local(file, child) : null;
      if (entry != null) {
        children.add(entry);
      }
    }
    return children;
  }

  private static @Nullable FolderEntry local(java.nio.file.Path file, Path path)
      throws IOException {
    try {
      BasicFileAttributes own =
          Files.readAttributes(file, BasicFileAttributes.class, LinkOption.NOFOLLOW_LINKS);
      BasicFileAttributes target =
          own.isSymbolicLink() ? Files.readAttributes(file, BasicFileAttributes.class) : own;
      return new FolderEntry(
          path,
          target.isDirectory(),
          own.isSymbolicLink(),
          target.size(),
          target.lastModifiedTime().toMillis(),
          Objects.requireNonNullElse(target.fileKey(), path));
    } catch (FileSystemException e) {
      // The JDK has no type for a loop of links, but words of its own in every locale.
      if (e instanceof NoSuchFileException
          || String.valueOf(e.getReason()).endsWith("attributes of symbolic link")) {
        return null;
      }
      throw failure("look up", path, e);
    }
  }

  private static Path pathOf(java.nio.file.Path file) {
    URI uri = file.toUri();
    String text = uri.toString();
    boolean trailingSlash = text.endsWith("/") && file.getParent() != null;
    return new Path(trailingSlash ? URI.create(text.substring(0, text.length() - 1)) : uri);
  }

  private static IOException failure(String action, Path path, Exception cause) {
    String why = cause instanceof AccessDeniedException ? "permission denied" : cause.getMessage();
    return new IOException(printable("Cannot " + action + " " + path + ": " + why + "."), cause);
  }
}
