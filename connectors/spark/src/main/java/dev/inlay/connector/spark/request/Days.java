package dev.inlay.connector.spark.request;

import dev.inlay.lake.layout.DateKeys;
import java.time.LocalDate;

/**
 * What the option {@code period} is applied with. The driver reads the clock once for all tasks.
 */
public record Days(DateKeys keys, LocalDate today) {}
