/** The contract between a plan and whatever supplies a table's rows. */
@NullMarked
package dev.inlay.engine.source;

import org.jspecify.annotations.NullMarked;
