/** Reads Feather (Arrow IPC) files. */
@NullMarked
package dev.inlay.connector.feather;

import org.jspecify.annotations.NullMarked;
