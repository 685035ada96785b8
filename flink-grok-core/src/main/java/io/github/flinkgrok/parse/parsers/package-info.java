/** Parsers for formats that name their own fields: pairs, JSON, CSV, syslog and CEF. */
@NullMarked
package io.github.flinkgrok.parse.parsers;

import org.jspecify.annotations.NullMarked;
