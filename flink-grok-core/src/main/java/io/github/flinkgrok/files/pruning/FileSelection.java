package io.github.flinkgrok.files.pruning;

import io.github.flinkgrok.files.FileFinder;
import io.github.flinkgrok.files.FileMetadata;
import io.github.flinkgrok.files.FileOptions;
import io.github.flinkgrok.files.listing.ListedFile;
import io.github.flinkgrok.files.listing.PathField;
import io.github.flinkgrok.parse.plan.Column;
import io.github.flinkgrok.parse.plan.Plan;
import java.io.IOException;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.apache.flink.annotation.Internal;
import org.apache.flink.core.fs.Path;

/** Lists the files in which a query's filters can match a row. One thread may use it at a time. */
@Internal
public final class FileSelection {
  private final FileFinder finder;
  private final Plan table;
  private final PushDown query;
  private final Map<String, PathColumn> pathColumns = new HashMap<>();
  private boolean skippedFolder;
  private boolean leftOutAny;

  public FileSelection(FileOptions options, Plan table, PushDown query) {
    finder = new FileFinder(options);
    this.table = table;
    this.query = query;
  }

  /** The names of the columns that a filter can choose files by. */
  public static Set<String> columns(Plan table, Map<String, FileMetadata> metadata) {
    Set<String> names = new HashSet<>(metadata.keySet());
    names.removeIf(
        name ->
            metadata.get(name) == FileMetadata.INGEST_TIME
                || metadata.get(name) == FileMetadata.ROW_ID);
    PathColumn.in(table).map(Column::path).forEach(names::add);
    return names;
  }

  public FileFinder finder() {
    return finder;
  }

  /**
   * The wanted files, oldest first. Beside {@code x.gz} comes {@code x}, wanted or not, as the one
   * may be a copy of the other.
   */
  public List<ListedFile> list() throws IOException {
    skippedFolder = false;
    List<ListedFile> files = finder.list(this::enters);
    // A file is read under one of its paths, which may lie in a folder that was skipped.
    if (skippedFolder && files.stream().anyMatch(ListedFile::mayHaveOtherPaths)) {
      files = finder.list();
    }
    Set<String> needed = new HashSet<>();
    for (ListedFile file : files) {
      if (wants(file)) {
        needed.add(file.path().toString());
        needed.add(file.pathWithoutSuffix());
      }
    }
    return files.stream().filter(file -> needed.contains(file.path().toString())).toList();
  }

  /** Whether the filters have left out a file or a folder so far. */
  public boolean leftOutAny() {
    return leftOutAny;
  }

  public boolean wants(ListedFile file) {
    return query.filters().isEmpty()
        || mayHold(finder.fields(file), column -> ofFile(file, column));
  }

  private boolean enters(Path folder, String below) {
    boolean enters =
        query.filters().isEmpty()
            || mayHold(finder.fieldsBelow(below), column -> ofFolder(folder, column));
    skippedFolder |= !enters;
    return enters;
  }

  private boolean mayHold(List<PathField> fields, Function<FileMetadata, Known> metadata) {
    Map<String, Known> known = new HashMap<>();
    Function<String, Known> find =
        name -> {
          FileMetadata column = query.metadata().get(name);
          return column == null ? pathColumn(name).given(fields) : metadata.apply(column);
        };
    boolean mayHold =
        query.filters().stream()
            .allMatch(each -> each.mayHold(name -> known.computeIfAbsent(name, find)));
    leftOutAny |= !mayHold;
    return mayHold;
  }

  private PathColumn pathColumn(String name) {
    return pathColumns.computeIfAbsent(
        name,
        same ->
            new PathColumn(
                table,
                PathColumn.in(table)
                    .filter(each -> each.path().equals(name))
                    .findAny()
                    .orElseThrow()));
  }

  private static Known ofFile(ListedFile file, FileMetadata column) {
    return switch (column) {
      case PATH -> new Known.Value(file.path().getPath(), false);
      case NAME -> new Known.Value(file.path().getName(), false);
      case SUFFIX -> new Known.Value(file.suffix(), false);
      case FOLDER -> new Known.Value(file.folder(), false);
      case SIZE -> new Known.Value(BigDecimal.valueOf(file.size()), false);
      case MODIFICATION_TIME -> new Known.Value(Instant.ofEpochMilli(file.modified()), false);
      case INGEST_TIME, ROW_ID -> Known.NOTHING;
    };
  }

  private static Known ofFolder(Path folder, FileMetadata column) {
    return switch (column) {
      case PATH -> new Known.Prefix(folder.getPath() + "/");
      case FOLDER -> new Known.Prefix(folder.getPath());
      default -> Known.NOTHING;
    };
  }
}
