package dev.foundgine.postgres.draft;

import dev.foundgine.postgres.catalog.Table;
import dev.foundgine.syntax.Names;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * The words of a name, however it is spelled.
 *
 * @param snake in lower case, joined by {@code _}; empty if the name has no letter or digit
 */
record Words(String snake) {
  private static final Pattern WORD = Pattern.compile("[\\p{L}\\d][\\p{L}\\p{M}\\d]*");
  private static final Map<String, String> IRREGULAR =
      Map.of(
          "person", "people",
          "child", "children",
          "movie", "movies",
          "analysis", "analyses",
          "alias", "aliases",
          "cache", "caches",
          "cookie", "cookies",
          "menu", "menus",
          "sku", "skus");
  private static final List<String> UNCOUNTED =
      List.of("staff", "data", "metadata", "media", "news", "series", "equipment", "feedback");

  static Words of(String name) {
    return new Words(
        WORD.matcher(Names.snakeCase(name))
            .results()
            .map(MatchResult::group)
            .collect(Collectors.joining("_")));
  }

  /** What one row of {@code table} is. */
  static Words thing(Table table) {
    return of(table.name()).or("row").singular();
  }

  Words or(String fallback) {
    return snake.isEmpty() ? of(fallback) : this;
  }

  Words then(Words more) {
    return new Words(snake + "_" + more.snake);
  }

  Words then(String more) {
    return then(of(more));
  }

  /** The whole name, then without its first word, and so on; each normalized. */
  List<String> endings() {
    var words = List.of(snake.split("_", -1));
    return IntStream.range(0, words.size())
        .mapToObj(first -> Names.normalize(String.join("", words.subList(first, words.size()))))
        .toList();
  }

  Words plural() {
    return withLast(Words::plural);
  }

  Words singular() {
    return withLast(Words::singular);
  }

  String camel() {
    var joined =
        Pattern.compile("_(.)").matcher(snake).replaceAll(m -> Names.capitalize(m.group(1)));
    return joined.matches("\\d.*") ? "_" + joined : joined;
  }

  String pascal() {
    return Names.capitalize(camel());
  }

  private Words withLast(UnaryOperator<String> change) {
    int last = snake.lastIndexOf('_') + 1;
    var word = snake.substring(last);
    boolean english = word.matches("[a-z]+") && !UNCOUNTED.contains(word);
    return english ? new Words(snake.substring(0, last) + change.apply(word)) : this;
  }

  private static String plural(String word) {
    if (IRREGULAR.containsKey(word)) {
      return IRREGULAR.get(word);
    }
    if (!singular(word).equals(word)) {
      return word;
    }
    return word.matches(".*[^aeiou]y")
        ? word.replaceFirst("y$", "ies")
        : word + (word.matches(".*(s|x|z|ch|sh)") ? "es" : "s");
  }

  private static String singular(String word) {
    if (IRREGULAR.containsKey(word)) {
      return word;
    }
    for (var irregular : IRREGULAR.entrySet()) {
      if (irregular.getValue().equals(word)) {
        return irregular.getKey();
      }
    }
    if (word.matches(".*(ss|x|ch|sh|[^aeo]us)es")) {
      return word.replaceFirst("es$", "");
    }
    return word.matches(".+ies")
        ? word.replaceFirst("ies$", "y")
        : word.replaceFirst("(?<=[^sui])s$", "");
  }
}
