/** Functions that give any number of rows for each row of arguments. */
@NullMarked
package dev.inlay.engine.generator;

import org.jspecify.annotations.NullMarked;
