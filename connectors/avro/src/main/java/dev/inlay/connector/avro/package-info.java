/** Reads Avro files. */
@NullMarked
package dev.inlay.connector.avro;

import org.jspecify.annotations.NullMarked;
