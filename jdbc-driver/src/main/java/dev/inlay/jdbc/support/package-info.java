/** What every JDBC class needs: errors, unwrapping and the product's version. */
@NullMarked
package dev.inlay.jdbc.support;

import org.jspecify.annotations.NullMarked;
