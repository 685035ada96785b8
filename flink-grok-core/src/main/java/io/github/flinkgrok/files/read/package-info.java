/** Turns the bytes of files into batches of rows, from positions that a checkpoint can hold. */
@NullMarked
package io.github.flinkgrok.files.read;

import org.jspecify.annotations.NullMarked;
