package dev.inlay.engine.function.text;

import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;
import dev.inlay.engine.error.ErrorCode;
import dev.inlay.engine.error.InlayException;
import dev.inlay.engine.type.Bytes;
import dev.inlay.engine.vector.ValueSize;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** RE2's regular expressions, which take time in proportion to the text. */
final class Regex {
  /** RE2/J writes counted repetitions out in full, and has no bound of its own on nested ones. */
  private static final long MAX_EXPANDED_LENGTH = 100_000;

  private static final Pattern TOKEN =
      Pattern.compile(
          "(?s)\\\\Q.*?(?:\\\\E|$)|\\\\x\\{\\w*\\}|\\\\.|\\[\\^?\\]?(?:\\[:\\^?\\w+:\\]|\\\\.|[^\\]])*\\]|\\{(?:\\d+,)?(\\d{1,4}),?\\}|.");

  private Regex() {}

  static Pattern compile(String pattern, String options) {
    int flags = 0;
    String expression = pattern;
    for (int i = 0; i < options.length(); i++) {
      char option = options.charAt(i);
      switch (option) {
        case 'i' -> flags |= Pattern.CASE_INSENSITIVE;
        case 'c' -> flags &= ~Pattern.CASE_INSENSITIVE;
        case 's' -> flags |= Pattern.DOTALL;
        case 'm', 'n', 'p' -> flags &= ~Pattern.DOTALL;
        case 'l' -> expression = Pattern.quote(pattern);
        default -> throw invalid("'" + option + "' is not an option of this regular expression");
      }
    }
    requireModestSize(expression);
    try {
      return Pattern.compile(expression, flags);
    } catch (StackOverflowError e) {
      throw tooDeep();
    } catch (PatternSyntaxException e) {
      throw new InlayException(
          ErrorCode.INVALID_ARGUMENT,
          "'" + pattern + "' is not a regular expression: " + e.getDescription(),
          e);
    }
  }

  /** RE2/J recurses through groups and optional parts, both as it compiles and as it matches. */
  static InlayException tooDeep() {
    return new InlayException(
        ErrorCode.LIMIT_EXCEEDED,
        "A regular expression has too many nested groups or optional parts for the stack");
  }

  private static void requireModestSize(String pattern) {
    if (pattern.indexOf('{') < 0) {
      return;
    }
    Deque<Long> groupStarts = new ArrayDeque<>();
    long length = 0;
    long operand = 0;
    for (Matcher token = TOKEN.matcher(pattern); token.find(); ) {
      long before = length;
      if (token.group(1) != null) {
        length += operand * Math.max(Long.parseLong(token.group(1)) - 1, 0);
        operand += length - before;
      } else if (token.group().equals("(")) {
        groupStarts.push(length);
      } else {
        length++;
        operand =
            token.group().equals(")") && !groupStarts.isEmpty() ? length - groupStarts.pop() : 1;
      }
      if (length > MAX_EXPANDED_LENGTH) {
        throw new InlayException(
            ErrorCode.LIMIT_EXCEEDED, "The regular expression '" + pattern + "' repeats too much");
      }
    }
  }

  /** Finds the next match that does not start within a character, as an empty one could. */
  static boolean next(Matcher matcher, String text) {
    while (matcher.find()) {
      if (matcher.start() == text.length()
          || !Character.isLowSurrogate(text.charAt(matcher.start()))) {
        return true;
      }
    }
    return false;
  }

  /** Null for a group that took no part in the match. */
  static @Nullable String group(Matcher matcher, long group) {
    if (group < 0 || group > matcher.groupCount()) {
      throw invalid("The regular expression '" + matcher.pattern() + "' has no group " + group);
    }
    return matcher.group((int) group);
  }

  static String replace(Matcher matcher, String text, String replacement, boolean global) {
    StringBuilder out = new StringBuilder();
    int copied = 0;
    for (boolean first = true; (first || global) && next(matcher, text); first = false) {
      // An empty match right after another does not count.
      if (first || matcher.end() > copied) {
        out.append(text, copied, matcher.start());
        substitute(matcher, replacement, out);
        ValueSize.check(out.length());
        copied = matcher.end();
      }
    }
    return out.append(text, copied, text.length()).toString();
  }

  private static void substitute(Matcher matcher, String replacement, StringBuilder out) {
    for (int at = 0; at < replacement.length(); at++) {
      char each = replacement.charAt(at);
      if (each != '\\') {
        out.append(each);
        continue;
      }
      char escaped = ++at < replacement.length() ? replacement.charAt(at) : ' ';
      if (escaped != '\\' && (escaped < '0' || escaped > '9')) {
        throw invalid("In '" + replacement + "', a digit or a backslash must follow a backslash");
      }
      out.append(escaped == '\\' ? "\\" : Objects.toString(group(matcher, escaped - '0'), ""));
      ValueSize.check(out.length());
    }
  }

  static List<@Nullable Bytes> extractAll(Matcher matcher, String text, long group) {
    List<@Nullable Bytes> matches = new ArrayList<>();
    while (next(matcher, text)) {
      String found = group(matcher, group);
      ValueSize.check(matches.size(), ValueSize.ELEMENT_BYTES);
      matches.add(found == null ? null : Bytes.utf8(found));
    }
    return matches;
  }

  static List<Bytes> split(Matcher matcher, String text) {
    List<Bytes> parts = new ArrayList<>();
    int from = 0;
    while (next(matcher, text)) {
      if (matcher.end() > from && matcher.start() < text.length()) {
        parts.add(Bytes.utf8(text.substring(from, matcher.start())));
        ValueSize.check(parts.size(), ValueSize.ELEMENT_BYTES);
        from = matcher.end();
      }
    }
    parts.add(Bytes.utf8(text.substring(from)));
    return parts;
  }

  private static InlayException invalid(String problem) {
    return new InlayException(ErrorCode.INVALID_ARGUMENT, problem);
  }
}
