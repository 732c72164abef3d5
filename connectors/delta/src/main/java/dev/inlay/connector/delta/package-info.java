/**
 * Plans the reading of Delta Lake tables: which files make a version, and what the log says of
 * each. Delta Kernel replays the log.
 */
@NullMarked
package dev.inlay.connector.delta;

import org.jspecify.annotations.NullMarked;
