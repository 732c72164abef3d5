/**
 * The constructs that make a relation of other relations, each with its columns and its operators.
 */
@NullMarked
package dev.inlay.planner.dialect.relation;

import org.jspecify.annotations.NullMarked;
