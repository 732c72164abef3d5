/** Reads a URL and its properties into the settings of a session. */
@NullMarked
package dev.inlay.jdbc.option;

import org.jspecify.annotations.NullMarked;
