/** Functions of dates, times and timestamps. They read a zoned timestamp in the session's zone. */
@NullMarked
package dev.inlay.engine.function.time;

import org.jspecify.annotations.NullMarked;
