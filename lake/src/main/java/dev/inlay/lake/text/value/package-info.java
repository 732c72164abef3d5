/** Turns the text of values into vectors, and tells which type some text spells. */
@NullMarked
package dev.inlay.lake.text.value;

import org.jspecify.annotations.NullMarked;
