/** Describes the driver, and the tables of a connection. */
@NullMarked
package dev.inlay.jdbc.metadata;

import org.jspecify.annotations.NullMarked;
