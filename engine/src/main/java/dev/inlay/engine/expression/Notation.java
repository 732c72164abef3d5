package dev.inlay.engine.expression;

import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;

/** How a call is written: the text before, between and after its arguments. */
record Notation(String prefix, String separator, String suffix, boolean isOperator) {
  static Notation of(String name, int arguments) {
    boolean test = name.startsWith("is_");
    if (name.equals("negate") || name.equals("not")) {
      return new Notation(name.equals("not") ? "NOT " : "-", "", "", true);
    }
    if (test
        || (arguments == 2 && (!Character.isLetter(name.charAt(0)) || name.endsWith("like")))) {
      String words = " " + name.replace('_', ' ').toUpperCase(Locale.ROOT);
      return arguments == 1
          ? new Notation("", "", words, true)
          : new Notation("", words + " ", "", true);
    }
    return around(name + "(", ")");
  }

  static Notation around(String prefix, String suffix) {
    return new Notation(prefix, ", ", suffix, false);
  }

  String write(List<Expression> arguments, List<String> columnNames) {
    StringJoiner text = new StringJoiner(separator, prefix, suffix);
    for (Expression argument : arguments) {
      text.add(
          isOperator
              ? Compound.describeOperand(argument, columnNames)
              : argument.describe(columnNames));
    }
    return text.toString();
  }
}
