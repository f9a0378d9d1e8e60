package dev.foundgine.postgres.picks;

import dev.foundgine.embedded.EmbeddedDatabase;
import dev.foundgine.postgres.reads.Served;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.extension.AfterAllCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/** Serves databases, and gives their connections back once a class's tests are over. */
final class Databases implements AfterAllCallback {
  private static final List<Served> OPEN = new ArrayList<>();

  static Served of(String schema, String model) {
    return on(EmbeddedDatabase.shared().createDatabase(schema), model);
  }

  static Served on(String url, String model) {
    OPEN.add(Served.on(url, model));
    return OPEN.getLast();
  }

  @Override
  public void afterAll(ExtensionContext context) {
    OPEN.forEach(Served::close);
    OPEN.clear();
  }
}
