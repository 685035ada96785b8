/** What all breakers share: splitting lines, collecting a pending event, and emitting it. */
@NullMarked
package io.github.flinkgrok.breaker.text;

import org.jspecify.annotations.NullMarked;
