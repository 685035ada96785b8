/** Apache Drill's logRegex format configs and provided schemas. */
@NullMarked
package io.github.flinkgrok.convert.drill;

import org.jspecify.annotations.NullMarked;
