/**
 * Lookups in text that is declared to be sorted by a key. A search by range reads finds where the
 * key can lie, and every record that is read on the way is checked for order.
 */
@NullMarked
package dev.inlay.lake.text.sorted;

import org.jspecify.annotations.NullMarked;
