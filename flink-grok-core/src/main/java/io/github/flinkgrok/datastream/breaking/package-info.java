/** The operators that break the records of each key into events. */
@NullMarked
package io.github.flinkgrok.datastream.breaking;

import org.jspecify.annotations.NullMarked;
