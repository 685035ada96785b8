/**
 * What Flink SQL sees: the format, the functions and their module. They only build a spec and move
 * rows.
 */
@NullMarked
package io.github.flinkgrok.sql;

import org.jspecify.annotations.NullMarked;
