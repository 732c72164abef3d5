/**
 * Inlay as a schema of any Calcite connection. This package is public, and those below it are not.
 */
@NullMarked
package dev.inlay.adapter;

import org.jspecify.annotations.NullMarked;
