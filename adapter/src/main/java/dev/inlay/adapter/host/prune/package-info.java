/** Turns a host's filter into a condition that keeps at least the rows that the filter keeps. */
@NullMarked
package dev.inlay.adapter.host.prune;

import org.jspecify.annotations.NullMarked;
