/** Reads log files for Flink: the bulk format, the source, and their rows. */
@NullMarked
package io.github.flinkgrok.files;

import org.jspecify.annotations.NullMarked;
