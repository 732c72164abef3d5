/** SQL types, and how their values are stored and ordered. */
@NullMarked
package dev.inlay.engine.type;

import org.jspecify.annotations.NullMarked;
