package dev.foundgine.cli;

import dev.foundgine.embedded.EmbeddedDatabase;
import dev.foundgine.syntax.Digests;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** A small database and model of a user's own. */
final class Library {
  static final String URL =
      EmbeddedDatabase.shared()
          .createDatabase(
              """
              CREATE TABLE books (id int PRIMARY KEY, title text NOT NULL, price numeric);
              INSERT INTO books VALUES (1, 'Les Misérables', 12.50), (2, '雪国', 9);
              """);

  static final String TOKEN = "visitor-token";
  static final String MODEL =
      """
      version: 1
      entities:
        Book:
          table: books
          key: [id]
          fields:
            id: int
            title: text
            price: {type: decimal, sensitive: true}
      roles:
        reader: {read: {Book: all}}
      actors:
        visitor: {role: reader, tokenSha256: %s}
      """
          .formatted(Digests.sha256(TOKEN));

  static final String TITLES = "{\"resource\": \"book\", \"select\": [\"title\"]}";

  private Library() {}

  /** Writes a model file and gives its name. */
  static String modelFile(Path folder, String model) throws IOException {
    return Files.writeString(folder.resolve("library.yaml"), model).toString();
  }
}
