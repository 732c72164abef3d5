/** Writes result sets as tables, CSV or JSON. */
@NullMarked
package dev.inlay.console.output;

import org.jspecify.annotations.NullMarked;
