package dev.inlay.adapter.host;

import dev.inlay.planner.rel.StoredNames;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.apache.calcite.schema.lookup.LikePattern;
import org.apache.calcite.schema.lookup.Lookup;
import org.apache.calcite.schema.lookup.Named;
import org.jspecify.annotations.Nullable;

/**
 * A lookup that need not list every name to find one in any case.
 *
 * @param spellings gives the stored spelling of a name, or null if nothing has it
 */
record Names<T>(
    Supplier<Set<String>> all,
    Function<String, @Nullable String> spellings,
    Function<String, T> entities)
    implements Lookup<T> {
  /** The name among these that is spelled exactly so, or else one that differs by case. */
  static @Nullable String spelling(String name, Set<String> names) {
    List<String> matches = StoredNames.matching(name, List.copyOf(names), Function.identity());
    return matches.isEmpty() ? null : matches.get(0);
  }

  @Override
  public @Nullable T get(String name) {
    return name.equals(spellings.apply(name)) ? entities.apply(name) : null;
  }

  @Override
  public @Nullable Named<T> getIgnoreCase(String name) {
    String stored = spellings.apply(name);
    return stored == null ? null : new Named<>(stored, entities.apply(stored));
  }

  @Override
  public Set<String> getNames(LikePattern pattern) {
    return all.get().stream()
        .filter(pattern.matcher()::apply)
        .collect(Collectors.toCollection(TreeSet::new));
  }
}
