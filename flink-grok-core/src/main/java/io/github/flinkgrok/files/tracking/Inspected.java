package io.github.flinkgrok.files.tracking;

import io.github.flinkgrok.files.content.Content;
import io.github.flinkgrok.files.content.FileText;
import io.github.flinkgrok.files.listing.ListedFile;
import java.io.IOException;

/**
 * A listed file whose content has been looked at.
 *
 * @param textLength or {@link Content#UNKNOWN}
 */
record Inspected(ListedFile listed, Content content, long textLength) {
  static Inspected of(ListedFile listed, FileText text) throws IOException {
    Content content = text.content();
    return new Inspected(listed, content, content.textLength());
  }

  FileText open() throws IOException {
    return FileText.openExactly(listed, content);
  }
}
