/** What can be pushed into a scan: an AND/OR tree of per-column value sets. */
@NullMarked
package dev.inlay.engine.condition;

import org.jspecify.annotations.NullMarked;
