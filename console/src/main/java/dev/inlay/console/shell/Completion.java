package dev.inlay.console.shell;

import dev.inlay.console.shell.Catalog.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jline.reader.Candidate;

/** What may stand at the cursor. Only the tables that the statement names give their columns. */
final class Completion {
  private static final Set<String> BEFORE_TABLE =
      Set.of("from", "join", "table", "describe", "summarize", "refresh", "columns");

  /** A table that a statement names, with the word after it, which may be its alias. */
  private record Mention(Table table, String alias) {}

  private final Catalog catalog;
  private final SqlWord word;
  private final String prefix;
  private final Map<String, Candidate> candidates = new TreeMap<>();

  private Completion(Catalog catalog, SqlWord word) {
    this.catalog = catalog;
    this.word = word;
    this.prefix = Names.read(word.word());
  }

  /**
   * Until the statement names a table, columns come from the first {@code earlier} one that does.
   */
  static List<Candidate> of(Catalog catalog, SqlWord word, List<String> earlier) {
    Completion completion = new Completion(catalog, word);
    completion.collect(earlier);
    return List.copyOf(completion.candidates.values());
  }

  private void collect(List<String> earlier) {
    String head = word.line().substring(0, word.start());
    if (Token.endsInProse(head)) {
      return;
    }
    List<Token> before = Token.code(head);
    List<String> qualifiers = new ArrayList<>();
    int at = before.size() - 1;
    for (; at > 0 && before.get(at).is(".") && before.get(at - 1).isName(); at -= 2) {
      qualifiers.add(0, Names.read(before.get(at - 1).text()));
    }
    if (qualifiers.isEmpty() && (at < 0 || before.get(at).is(";"))) {
      addKeywords();
      return;
    }
    boolean wantsTable = at >= 0 && precedesTable(before, at);
    if (!wantsTable) {
      List<Mention> mentions = mentions(head + " " + word.line().substring(word.cursor()));
      for (int i = 0; mentions.isEmpty() && i < earlier.size(); i++) {
        mentions = mentions(earlier.get(i));
      }
      mentions.forEach(mention -> addColumns(mention, qualifiers));
    }
    if (wantsTable || !prefix.isEmpty() || !qualifiers.isEmpty()) {
      addTables(String.join(".", qualifiers));
    }
    if (!wantsTable && qualifiers.isEmpty() && !prefix.isEmpty()) {
      addKeywords();
      catalog.functions().forEach(name -> addWord(name, "(", "functions"));
    }
  }

  private static boolean precedesTable(List<Token> tokens, int at) {
    return BEFORE_TABLE.stream().anyMatch(tokens.get(at)::is)
        || (tokens.get(at).is("on") && startsIndexStatement(tokens, at));
  }

  private static boolean startsIndexStatement(List<Token> tokens, int on) {
    int first = on;
    while (first > 0 && !tokens.get(first - 1).is(";")) {
      first--;
    }
    return first + 1 < on
        && tokens.get(first + 1).is("index")
        && (tokens.get(first).is("create") || tokens.get(first).is("drop"));
  }

  private List<Mention> mentions(String sql) {
    List<Token> tokens = Token.code(sql);
    List<Mention> mentions = new ArrayList<>();
    for (int i = 1; i < tokens.size(); i++) {
      Token previous = tokens.get(i - 1);
      boolean mayBeTable = previous.is(",") || precedesTable(tokens, i - 1);
      if (!mayBeTable || !tokens.get(i).isName()) {
        continue;
      }
      StringBuilder path = new StringBuilder(Names.read(tokens.get(i).text()));
      int next = i + 1;
      for (; next + 1 < tokens.size() && tokens.get(next).is("."); next += 2) {
        path.append('.').append(Names.read(tokens.get(next + 1).text()));
      }
      if (next < tokens.size() && tokens.get(next).is("AS")) {
        next++;
      }
      String alias = next < tokens.size() ? Names.read(tokens.get(next).text()) : "";
      String name = path.toString();
      for (Table table : catalog.tables()) {
        if ((table.bare() && name.equalsIgnoreCase(table.name()))
            || name.equalsIgnoreCase(table.schema() + "." + table.name())) {
          mentions.add(new Mention(table, alias));
        }
      }
    }
    return mentions;
  }

  /** The qualifiers may name the table, then a struct, then a struct within that. */
  private void addColumns(Mention mention, List<String> qualifiers) {
    boolean namesTable =
        !qualifiers.isEmpty()
            && (qualifiers.get(0).equalsIgnoreCase(mention.alias())
                || qualifiers.get(0).equalsIgnoreCase(mention.table().name()));
    List<String> structs = qualifiers.subList(namesTable ? 1 : 0, qualifiers.size());
    String star =
        structs.stream().map(name -> Names.spell(name) + ".").collect(Collectors.joining()) + "*";
    catalog.columns(mention.table(), star).forEach(name -> addName(name, "", "columns"));
  }

  private void addTables(String schema) {
    String within = schema.isEmpty() ? "" : schema + ".";
    for (Table table : catalog.tables()) {
      if (schema.isEmpty() ? table.bare() : schema.equalsIgnoreCase(table.schema())) {
        addName(table.name(), "", "tables");
      } else if (startsWith(table.schema(), within)) {
        addName(table.schema().substring(within.length()).split("\\.", -1)[0], ".", "schemas");
      }
    }
  }

  private void addKeywords() {
    Names.keywords().forEach(keyword -> addWord(keyword, "", "keywords"));
  }

  private void addName(String name, String suffix, String group) {
    if (startsWith(name, prefix)) {
      add(Names.spell(name), suffix, group);
    }
  }

  /** In the case in which it is being typed. */
  private void addWord(String name, String suffix, String group) {
    if (startsWith(name, word.word())) {
      boolean upper = word.word().equals(word.word().toUpperCase(Locale.ROOT));
      add(upper ? name.toUpperCase(Locale.ROOT) : name.toLowerCase(Locale.ROOT), suffix, group);
    }
  }

  /** Only a keyword gets a space after it: a name may want a comma, a dot or a semicolon. */
  private void add(String sql, String suffix, String group) {
    String value = sql + suffix;
    candidates.putIfAbsent(
        sql, new Candidate(value, value, group, null, null, null, group.equals("keywords")));
  }

  private static boolean startsWith(String text, String start) {
    return text.regionMatches(true, 0, start, 0, start.length());
  }
}
