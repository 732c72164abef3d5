package dev.inlay.adapter.model;

import dev.inlay.engine.error.InlayException;
import dev.inlay.engine.error.Suggestions;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A JSON value that knows where it stands, so that any complaint about it can say so.
 *
 * @param value a {@code Node[]}, a {@link Members}, text, a number, a boolean or null
 */
record Node(@Nullable Object value, Place place) {
  /** The members of an object, in the order written. */
  record Members(Map<String, Node> byKey) {}

  /** The node for what another JSON reader has made. */
  static Node of(@Nullable Object value, Place place) {
    if (value instanceof Map<?, ?> map) {
      Map<String, Node> members = new LinkedHashMap<>();
      map.forEach(
          (key, each) -> members.put(key.toString(), of(each, place.member(key.toString()))));
      return new Node(new Members(members), place);
    }
    if (value instanceof List<?> list) {
      Node[] items = new Node[list.size()];
      Arrays.setAll(items, i -> of(list.get(i), place.item(i)));
      return new Node(items, place);
    }
    return new Node(value, place);
  }

  String text() {
    if (value instanceof String text) {
      return text;
    }
    throw expected("text");
  }

  /** Text that is not blank. */
  String name() {
    if (text().isBlank()) {
      throw place.mistake("The text is empty");
    }
    return text();
  }

  /** One of these words, in any case. */
  String oneOf(String what, List<String> words) {
    String word = text().toLowerCase(Locale.ROOT);
    if (!words.contains(word)) {
      throw unknown(what, text(), words);
    }
    return word;
  }

  /** True or false, also as text, which is all that a URL can give. */
  boolean truth() {
    if (value instanceof String) {
      return oneOf("value", List.of("true", "false")).equals("true");
    }
    if (value instanceof Boolean truth) {
      return truth;
    }
    throw expected("true or false");
  }

  /** A whole number above zero, also as text. */
  int count() {
    String digits = String.valueOf(value);
    if (!digits.matches("[1-9]\\d{0,8}")) {
      throw expected("a whole number above zero");
    }
    return Integer.parseInt(digits);
  }

  double share() {
    String digits = String.valueOf(value);
    if (!digits.matches("(\\d*\\.)?\\d+([eE][-+]?\\d+)?") || Double.parseDouble(digits) > 1) {
      throw expected("a number from 0 to 1");
    }
    return Double.parseDouble(digits);
  }

  boolean isList() {
    return value instanceof Node[];
  }

  List<Node> items() {
    if (value instanceof Node[] items) {
      return List.of(items);
    }
    throw expected("a list");
  }

  /** The items of a member that may be absent. */
  List<Node> items(String key) {
    Node list = optional(key);
    return list == null ? List.of() : list.items();
  }

  Map<String, Node> members() {
    if (value instanceof Members members) {
      return members.byKey();
    }
    throw expected("an object");
  }

  /** The members that are not null, in order, as text, numbers, booleans, lists and maps. */
  Map<String, Object> plainMembers() {
    Map<String, Object> plain = new LinkedHashMap<>();
    members()
        .forEach(
            (key, member) -> {
              if (member.value != null) {
                plain.put(key, member.plain());
              }
            });
    return plain;
  }

  private Object plain() {
    if (value == null) {
      throw expected("a value");
    }
    if (value instanceof Members) {
      return plainMembers();
    }
    return isList() ? items().stream().map(Node::plain).toList() : value;
  }

  /** Checks that this is an object with no other keys. */
  void allowOnly(List<String> keys) {
    members()
        .forEach(
            (key, member) -> {
              if (!keys.contains(key)) {
                throw member.unknown("key", key, keys);
              }
            });
  }

  /** A member, where JSON's null counts as absent. */
  @Nullable Node optional(String key) {
    Node member = members().get(key);
    return member == null || member.value == null ? null : member;
  }

  Node required(String key) {
    Node member = optional(key);
    if (member == null) {
      throw place.mistake("The key '" + key + "' is missing");
    }
    return member;
  }

  /** The member {@code name}, which is added to those taken and must not be among them. */
  String uniqueName(Set<String> taken) {
    Node name = required("name");
    if (!taken.add(name.name())) {
      throw name.place.mistake("The name '" + name.text() + "' is used twice");
    }
    return name.text();
  }

  InlayException unknown(String what, String word, Collection<String> known) {
    String hint = Suggestions.hint(word, known);
    return place.mistake(
        "Unknown %s '%s'.%s"
            .formatted(
                what,
                word,
                hint.isEmpty() ? " Expected one of: " + String.join(", ", known) : hint));
  }

  private InlayException expected(String kind) {
    String found =
        value instanceof Members
            ? "an object"
            : isList()
                ? "a list"
                : value instanceof String ? "'" + value + "'" : String.valueOf(value);
    return place.mistake("Expected " + kind + ", not " + found);
  }
}
