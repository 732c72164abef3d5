/** Many clients beside a writer, with every answer checked, and what that leaves in the JVM. */
@NullMarked
package dev.inlay.benchmarks.soak;

import org.jspecify.annotations.NullMarked;
