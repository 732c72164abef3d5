/** Reads and decompresses the bytes of an ORC file. */
@NullMarked
package dev.inlay.connector.orc.stream;

import org.jspecify.annotations.NullMarked;
