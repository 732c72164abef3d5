/** Functions of lists, maps and structs. */
@NullMarked
package dev.inlay.engine.function.nested;

import org.jspecify.annotations.NullMarked;
