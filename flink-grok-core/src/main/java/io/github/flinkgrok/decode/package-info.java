/**
 * Turns a file's bytes into UTF-8 text: compression, charsets, colour codes and line ends. Each
 * step remembers where its text came from, so an event's offset is one in the file's own bytes.
 */
@NullMarked
package io.github.flinkgrok.decode;

import org.jspecify.annotations.NullMarked;
