/** The one exception that Inlay throws, and its categories. */
@NullMarked
package dev.inlay.engine.error;

import org.jspecify.annotations.NullMarked;
