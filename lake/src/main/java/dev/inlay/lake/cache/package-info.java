/** Memory that outlives a query: descriptions of files, and buffers to use again. */
@NullMarked
package dev.inlay.lake.cache;

import org.jspecify.annotations.NullMarked;
