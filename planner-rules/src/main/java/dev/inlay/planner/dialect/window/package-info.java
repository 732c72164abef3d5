/** Takes OVER, WINDOW, QUALIFY and DISTINCT ON from the parser to a relational operator. */
@NullMarked
package dev.inlay.planner.dialect.window;

import org.jspecify.annotations.NullMarked;
