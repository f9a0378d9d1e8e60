package dev.foundgine.postgres.picks;

import dev.foundgine.postgres.reads.Served;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** A table of names to pick from. A name's key is its place in the list, from 1. */
record Directory(Served served) {
  /** Off the search path, and with a name that needs quotes. */
  static final String WITH_TRIGRAMS =
      "create schema \"My Tools\"; create extension pg_trgm schema \"My Tools\";";

  static final String MODEL =
      """
      version: 1
      entities:
        Firm: {table: firms, key: [id], label: name, fields: {id: int, name: text}}
      roles:
        reader: {read: {Firm: all}}
      actors:
        reader: {role: reader}
      """;

  static Directory of(String setup, List<String> names) {
    return new Directory(Databases.of(setup + schema(names), MODEL));
  }

  static String schema(List<String> names) {
    return "create table firms (id serial primary key, name text); insert into firms (name) values "
        + names.stream()
            .map(name -> "(" + Served.literal(name) + ")")
            .collect(Collectors.joining(", "))
        + ";";
  }

  Picked pick(String name) {
    return Picked.by(served, "reader", "firm", Map.of("name", name));
  }
}
