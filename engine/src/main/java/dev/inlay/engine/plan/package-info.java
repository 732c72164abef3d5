/**
 * What the engine runs: a tree of operators over numbered columns, with no trace of SQL left in it.
 */
@NullMarked
package dev.inlay.engine.plan;

import org.jspecify.annotations.NullMarked;
