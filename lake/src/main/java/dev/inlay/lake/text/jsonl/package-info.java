/** JSON Lines: one object on each line. */
@NullMarked
package dev.inlay.lake.text.jsonl;

import org.jspecify.annotations.NullMarked;
