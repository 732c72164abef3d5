package dev.inlay.lake.format;

import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The format that a function or a model has a table's files read in, whatever they are called.
 *
 * @param name one of the format's extensions
 * @param options as {@link FormatOptions} takes them
 */
public record FormatChoice(String name, Map<String, Object> options) {
  /** An option that is true or false. */
  public boolean flag(String option, boolean usual) {
    return Objects.requireNonNullElse(new FormatOptions(options).flag(option), usual);
  }

  /** Unlike that of maps, this equality sees order, which decides what {@code columns} means. */
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof FormatChoice choice
        && name.equals(choice.name)
        && options.equals(choice.options)
        && options.toString().equals(choice.options.toString());
  }

  @Override
  public int hashCode() {
    return Objects.hash(name, options);
  }
}
