/** How Inlay's types and values look in JDBC. */
@NullMarked
package dev.inlay.jdbc.type;

import org.jspecify.annotations.NullMarked;
