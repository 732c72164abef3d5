/** Inlay inside somebody else's Calcite, whose runtime runs the query and whose semantics rule. */
@NullMarked
package dev.inlay.adapter.host;

import org.jspecify.annotations.NullMarked;
