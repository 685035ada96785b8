/** Opens a file's text, and knows a file again by its bytes. */
@NullMarked
package io.github.flinkgrok.files.content;

import org.jspecify.annotations.NullMarked;
