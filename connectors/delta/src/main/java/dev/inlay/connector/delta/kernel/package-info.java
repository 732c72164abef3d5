/**
 * Delta Kernel's engine, over Inlay's storage and Parquet reader in place of Hadoop's. Each action
 * reaches the kernel as a tree of JSON, whichever format its file has.
 */
@NullMarked
package dev.inlay.connector.delta.kernel;

import org.jspecify.annotations.NullMarked;
