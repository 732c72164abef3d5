package dev.inlay.connector.feather;

import dev.inlay.engine.runtime.Cancellation;
import dev.inlay.lake.bytes.Allowance;
import dev.inlay.lake.storage.RangeReader;

/** What the readers of one row group share. They may run on several threads. */
record Source(
    RangeReader input, Dictionaries dictionaries, Allowance memory, Cancellation cancellation) {}
