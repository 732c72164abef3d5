/** Result sets over column batches, and the Java values that they give. */
@NullMarked
package dev.inlay.jdbc.result;

import org.jspecify.annotations.NullMarked;
