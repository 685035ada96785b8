/** What the {@code explain} command finds in a log, and how it shows that. */
@NullMarked
package io.github.flinkgrok.cli.explain;

import org.jspecify.annotations.NullMarked;
