/** Names the tables in a location, and keeps their schemas. */
@NullMarked
package dev.inlay.lake.catalog;

import org.jspecify.annotations.NullMarked;
