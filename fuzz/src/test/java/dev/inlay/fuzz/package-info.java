/** What the fuzz targets share. Each target lies in the package of its parser. */
package dev.inlay.fuzz;
