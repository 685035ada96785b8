/** Whole jobs over JSON: plain lines, and access lines inside a shipper's envelope. */
@NullMarked
package io.github.flinkgrok.benchmarks.json;

import org.jspecify.annotations.NullMarked;
