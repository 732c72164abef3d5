/** Reads ORC files. */
@NullMarked
package dev.inlay.connector.orc;

import org.jspecify.annotations.NullMarked;
