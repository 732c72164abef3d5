/** What a file format must offer to be scanned. */
@NullMarked
package dev.inlay.lake.format;

import org.jspecify.annotations.NullMarked;
