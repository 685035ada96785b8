/**
 * Leaves out the files and folders in which a query's filter can match no row. The query still
 * filters every row, so whatever is in doubt is read.
 */
@NullMarked
package io.github.flinkgrok.files.pruning;

import org.jspecify.annotations.NullMarked;
