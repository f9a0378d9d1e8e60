package dev.foundgine.samples.embedded;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.foundgine.embedded.EmbeddedDatabase;
import java.io.IOException;

final class ShopDatabase {
  private ShopDatabase() {}

  /** The URL of a new database that holds shop.sql. */
  static String create() throws IOException {
    try (var sql = Shop.class.getResourceAsStream("/shop.sql")) {
      return EmbeddedDatabase.shared().createDatabase(new String(sql.readAllBytes(), UTF_8));
    }
  }
}
