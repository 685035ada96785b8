/** Logstash's pipelines: their inputs, codecs and filters. */
@NullMarked
package io.github.flinkgrok.convert.logstash;

import org.jspecify.annotations.NullMarked;
