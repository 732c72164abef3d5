/** Carries out a scan request: from listed files, through pruning and late decoding, to batches. */
@NullMarked
package dev.inlay.lake.scan;

import org.jspecify.annotations.NullMarked;
