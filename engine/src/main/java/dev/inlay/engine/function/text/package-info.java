/** Functions of text and binary values, which work on UTF-8 bytes where speed matters. */
@NullMarked
package dev.inlay.engine.function.text;

import org.jspecify.annotations.NullMarked;
