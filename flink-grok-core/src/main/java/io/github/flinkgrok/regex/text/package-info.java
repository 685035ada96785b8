/** Sets of characters and bytes, and the scans over UTF-8 that both engines use. */
@NullMarked
package io.github.flinkgrok.regex.text;

import org.jspecify.annotations.NullMarked;
