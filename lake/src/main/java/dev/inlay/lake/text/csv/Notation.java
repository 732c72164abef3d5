package dev.inlay.lake.text.csv;

import dev.inlay.engine.type.Bytes;
import java.nio.charset.Charset;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * All that decides which text a field holds.
 *
 * @param padded whether the spaces around an unquoted field are no part of it
 * @param charset null if nothing states it
 * @param nulls the texts that stand for NULL
 */
record Notation(Dialect dialect, boolean padded, @Nullable Charset charset, List<Bytes> nulls) {}
