/**
 * Turns options, pattern files and rule sets into a spec. Only this package reads them from paths.
 */
@NullMarked
package io.github.flinkgrok.config;

import org.jspecify.annotations.NullMarked;
