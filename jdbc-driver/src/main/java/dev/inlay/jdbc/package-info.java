/** The JDBC driver for {@code jdbc:inlay:} URLs. This package is public; those below it are not. */
@NullMarked
package dev.inlay.jdbc;

import org.jspecify.annotations.NullMarked;
