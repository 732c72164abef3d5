/** Shows one file as its table sees it: with the table's columns, in the table's types. */
@NullMarked
package dev.inlay.lake.binding;

import org.jspecify.annotations.NullMarked;
