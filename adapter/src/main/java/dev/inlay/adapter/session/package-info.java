/** One connection's statements: preparing them, running them and reading their rows. */
@NullMarked
package dev.inlay.adapter.session;

import org.jspecify.annotations.NullMarked;
