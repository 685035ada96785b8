/**
 * Decides which files there are to read, and follows them through rotation. It runs on the
 * JobManager.
 */
@NullMarked
package io.github.flinkgrok.files.tracking;

import org.jspecify.annotations.NullMarked;
