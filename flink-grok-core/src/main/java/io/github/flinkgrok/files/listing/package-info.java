/** Lists the files that a path names, on any Flink file system. */
@NullMarked
package io.github.flinkgrok.files.listing;

import org.jspecify.annotations.NullMarked;
