/** Functions of JSON, which is held as text. */
@NullMarked
package dev.inlay.engine.function.json;

import org.jspecify.annotations.NullMarked;
