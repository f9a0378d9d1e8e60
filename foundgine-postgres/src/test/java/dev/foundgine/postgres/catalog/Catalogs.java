package dev.foundgine.postgres.catalog;

import dev.foundgine.embedded.EmbeddedDatabase;
import dev.foundgine.postgres.connection.Connections;
import dev.foundgine.postgres.connection.Logins;

/** Catalogs of real databases, for tests. */
public final class Catalogs {
  private Catalogs() {}

  /** The catalog of a new database in which {@code script} has run. */
  public static Catalog after(String script) {
    return at(Logins.forCatalog(EmbeddedDatabase.shared().createDatabase(script)));
  }

  public static Catalog at(String url) {
    var database = Connections.open(url);
    return Catalog.load(database).eventually(database::close).await();
  }
}
