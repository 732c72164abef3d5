/**
 * Parses a statement. The parser, {@code Grammar}, is generated from src/main/codegen, and these
 * classes help it.
 */
@NullMarked
package dev.inlay.planner.dialect.syntax;

import org.jspecify.annotations.NullMarked;
