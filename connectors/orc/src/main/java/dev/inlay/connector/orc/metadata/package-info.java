/** What an ORC file says of itself: its schema, its statistics and its writer. */
@NullMarked
package dev.inlay.connector.orc.metadata;

import org.jspecify.annotations.NullMarked;
