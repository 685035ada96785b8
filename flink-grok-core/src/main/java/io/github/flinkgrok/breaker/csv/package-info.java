/** Breakers for rows under a header: CSV, and the header files of Zeek and W3C. */
@NullMarked
package io.github.flinkgrok.breaker.csv;

import org.jspecify.annotations.NullMarked;
