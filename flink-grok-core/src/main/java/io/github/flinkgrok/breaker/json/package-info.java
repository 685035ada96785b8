/** Reads JSON values as fields, and cuts JSON documents into their elements. */
@NullMarked
package io.github.flinkgrok.breaker.json;

import org.jspecify.annotations.NullMarked;
