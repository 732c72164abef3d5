/** Where bytes live: listing folders and reading ranges of files. */
@NullMarked
package dev.inlay.lake.storage;

import org.jspecify.annotations.NullMarked;
