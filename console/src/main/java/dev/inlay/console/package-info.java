/** The {@code inlay} command. It reaches the engine through JDBC, as any other program does. */
@NullMarked
package dev.inlay.console;

import org.jspecify.annotations.NullMarked;
