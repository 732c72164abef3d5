package dev.inlay.engine.function.json;

import dev.inlay.engine.error.ErrorCode;
import dev.inlay.engine.error.InlayException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The way to some values within a JSON document. */
record JsonPath(List<Step> steps) {
  static final JsonPath ROOT = new JsonPath(List.of());

  private static final Pattern STEP =
      Pattern.compile(
          "\\.\"([^\"]*)\"|\\.([^.\\[\"*][^.\\[]*)|\\[(?:#(?=-))?(-?\\d{1,18})]|\\.\\*|\\[\\*]");

  /** Leads from a value to some of its children. */
  sealed interface Step {
    List<Json> follow(Json value);
  }

  /** An object's first member with a key, or an array's element, from the end if negative. */
  private record Child(@Nullable String key, @Nullable Long index) implements Step {
    @Override
    public List<Json> follow(Json value) {
      int size = value.children().size();
      long at = value.kind() == Json.Kind.OBJECT && key != null ? value.keys().indexOf(key) : -1;
      if (value.kind() == Json.Kind.ARRAY && index != null) {
        at = index < 0 ? size + index : index;
      }
      return at >= 0 && at < size ? List.of(value.children().get((int) at)) : List.of();
    }
  }

  private record Wildcard(Json.Kind container) implements Step {
    @Override
    public List<Json> follow(Json value) {
      return value.kind() == container ? value.children() : List.of();
    }
  }

  static JsonPath ofIndex(long index) {
    return new JsonPath(List.of(new Child(null, index)));
  }

  /** Reads a path that starts with a dollar, a JSON pointer, or else one key. */
  static JsonPath parse(String path) {
    List<Step> steps = new ArrayList<>();
    if (path.startsWith("$")) {
      Matcher step = STEP.matcher(path);
      for (int at = 1; at < path.length(); at = step.end()) {
        if (!step.region(at, path.length()).lookingAt()) {
          throw new InlayException(
              ErrorCode.INVALID_ARGUMENT,
              "Cannot read the JSON path '" + path + "' at character " + (at + 1));
        }
        steps.add(toStep(step));
      }
    } else if (path.startsWith("/")) {
      for (String part : path.substring(1).split("/", -1)) {
        steps.add(
            new Child(
                part.replace("~1", "/").replace("~0", "~"),
                part.matches("0|[1-9]\\d{0,17}") ? Long.valueOf(part) : null));
      }
    } else if (!path.isEmpty()) {
      steps.add(new Child(path, null));
    }
    return new JsonPath(steps);
  }

  private static Step toStep(Matcher step) {
    if (step.group(3) != null) {
      return new Child(null, Long.valueOf(step.group(3)));
    }
    String key = step.group(1) == null ? step.group(2) : step.group(1);
    return key != null
        ? new Child(key, null)
        : new Wildcard(step.group().equals(".*") ? Json.Kind.OBJECT : Json.Kind.ARRAY);
  }

  boolean hasWildcard() {
    return steps.stream().anyMatch(Wildcard.class::isInstance);
  }

  List<Json> find(Json document) {
    List<Json> found = List.of(document);
    for (Step step : steps) {
      List<Json> next = new ArrayList<>();
      found.forEach(value -> next.addAll(step.follow(value)));
      found = next;
    }
    return found;
  }
}
