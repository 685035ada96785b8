/** Cribl Stream's rule sets and pipelines. */
@NullMarked
package io.github.flinkgrok.convert.cribl;

import org.jspecify.annotations.NullMarked;
