/** How columns are held as Java objects, without Kryo. */
@NullMarked
package io.github.flinkgrok.datastream.types;

import org.jspecify.annotations.NullMarked;
