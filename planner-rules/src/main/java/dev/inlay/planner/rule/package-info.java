/**
 * The rules that push work into a scan, one a file. They match by SqlKind and never look at a
 * value.
 */
@NullMarked
package dev.inlay.planner.rule;

import org.jspecify.annotations.NullMarked;
