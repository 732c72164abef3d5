/** The keys that users set, with their defaults and how their text is read. */
@NullMarked
package dev.inlay.lake.option;

import org.jspecify.annotations.NullMarked;
