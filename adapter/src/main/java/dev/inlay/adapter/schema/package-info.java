/** Shows the tables of a lake, and the system's own, to the planner. */
@NullMarked
package dev.inlay.adapter.schema;

import org.jspecify.annotations.NullMarked;
