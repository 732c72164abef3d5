/** The schema sys, whose tables describe the session itself. */
@NullMarked
package dev.inlay.adapter.sys;

import org.jspecify.annotations.NullMarked;
