/** Connections and their statements. */
@NullMarked
package dev.inlay.jdbc.connection;

import org.jspecify.annotations.NullMarked;
