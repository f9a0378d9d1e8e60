package dev.foundgine.syntax;

import java.util.Locale;

/** A term such as {@code total desc}, split into what is ordered and which way. */
public record Ordering(String subject, boolean descending) {

  public static Ordering of(String term) {
    var text = term.strip();
    int space = text.lastIndexOf(' ');
    return switch (space < 0 ? "" : text.substring(space + 1).toLowerCase(Locale.ROOT)) {
      case "desc", "descending" -> new Ordering(text.substring(0, space).strip(), true);
      case "asc", "ascending" -> new Ordering(text.substring(0, space).strip(), false);
      default -> new Ordering(text, false);
    };
  }
}
