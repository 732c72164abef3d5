package dev.inlay.lake.storage;

import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Takes out of any text the parts of URLs that grant access. The URL may be mistyped, or stand in a
 * statement, so in doubt more is hidden.
 */
public final class Secrets {
  /** Made at first use, which a local lake seldom comes to. */
  private static final class Patterns {
    /** A quote that does not end a literal: one that is doubled, or within a word. */
    private static final String INNER_QUOTE = "''|'(?=\\w)";

    private static final String UP_TO_QUERY = "https?:/(?:[^?\\n']|" + INNER_QUOTE + ")*+\\?";

    static final Pattern WHOLE_QUERY = Pattern.compile("(?is)(https?:/[^?]*+\\?).+");

    /** In each, what follows the first group is hidden. */
    static final List<Pattern> ALL =
        Stream.of(
                // A colon that starts no port starts a password, which may hold any character.
                "(\\w://|https?:/)[^/?#\\s:\\[]*+:(?!\\d++(?:[/?#\\s'\";,)]|$)).{0,2000}?(?=@[^\\s/@]*+(?!@))",
                "(https?://?)[^/?#\\s]+(?=@)",
                "('" + UP_TO_QUERY + ")(?:[^\\n']|" + INNER_QUOTE + ")++",
                "(" + UP_TO_QUERY + ")(?:[^\\s']|" + INNER_QUOTE + ")++",
                // A key file's contents, given by mistake for its path.
                "(" + Pattern.quote(StorageKey.GCS_CREDENTIALS_FILE.toString()) + " *= *)\\{[^;]*",
                Stream.of(StorageKey.values())
                    .filter(StorageKey::isSecret)
                    .map(key -> Pattern.quote(key.toString()))
                    .collect(Collectors.joining("|", "((?:", ") *= *)[^;\\s]+")))
            .map(regex -> Pattern.compile(regex, Pattern.CASE_INSENSITIVE))
            .toList();
  }

  private Secrets() {}

  /** Text that shows no URL's user or password, no HTTP URL's query and no secret key's value. */
  public static String hide(String text) {
    if (!text.contains(":/") && !text.contains("=")) {
      return text;
    }
    String hidden = text;
    for (Pattern secret : Patterns.ALL) {
      hidden = secret.matcher(hidden).replaceAll("$1***");
    }
    return hidden;
  }

  /** The same for the whole of one setting, in which no quote or space ends a query. */
  public static String hideInSetting(String text) {
    return text.contains("?")
        ? Patterns.WHOLE_QUERY.matcher(hide(text)).replaceFirst("$1***")
        : hide(text);
  }
}
