/** Decides which folders, row groups and pages a scan can skip. When in doubt, it keeps them. */
@NullMarked
package dev.inlay.lake.prune;

import org.jspecify.annotations.NullMarked;
