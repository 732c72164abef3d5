/** The client of an Iceberg REST catalog. */
@NullMarked
package dev.inlay.connector.iceberg.rest;

import org.jspecify.annotations.NullMarked;
