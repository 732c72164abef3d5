/** What the threads of one running statement share. */
@NullMarked
package dev.inlay.engine.runtime;

import org.jspecify.annotations.NullMarked;
