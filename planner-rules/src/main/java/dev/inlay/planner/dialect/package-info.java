/**
 * Turns a parsed statement into relational operators, with Calcite's validator and converter taught
 * Inlay's names and types.
 */
@NullMarked
package dev.inlay.planner.dialect;

import org.jspecify.annotations.NullMarked;
