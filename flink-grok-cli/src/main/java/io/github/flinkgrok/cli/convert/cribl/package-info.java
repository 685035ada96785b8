/** Cribl Stream's rule sets and pipelines. */
@NullMarked
package io.github.flinkgrok.cli.convert.cribl;

import org.jspecify.annotations.NullMarked;
