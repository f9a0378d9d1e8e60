package dev.foundgine.postgres.draft;

import dev.foundgine.postgres.catalog.Column;
import dev.foundgine.syntax.Names;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Guesses from columns' names what people call a row. */
final class Labels {
  private Labels() {}

  /** A column that plainly is the name of a {@code thing}. */
  static Optional<Column> name(Words thing, List<Column> columns) {
    return first(columns, "name", thing.snake() + "name", "displayname", "fullname", "companyname");
  }

  /** A column that will do for a name where there is none. */
  static Optional<Column> nextBestName(Words thing, List<Column> columns) {
    var noun = thing.snake();
    return first(
        columns,
        "title",
        noun + "title",
        thing.endings().getLast() + "name",
        "label",
        noun,
        "username",
        "login",
        "subject",
        "headline",
        "filename",
        noun + "description",
        noun + "number",
        "number",
        "code",
        "sku",
        "slug",
        "email");
  }

  /** The columns of a person's first and last name, or none. */
  static List<Column> personalName(List<Column> columns) {
    var parts =
        Stream.concat(
                first(columns, "firstname", "givenname", "forename").stream(),
                first(columns, "lastname", "familyname", "surname").stream())
            .toList();
    return parts.size() == 2 ? parts : List.of();
  }

  private static Optional<Column> first(List<Column> columns, String... names) {
    return Stream.of(names)
        .map(Names::normalize)
        .flatMap(name -> columns.stream().filter(c -> Names.normalize(c.name()).equals(name)))
        .findFirst();
  }
}
