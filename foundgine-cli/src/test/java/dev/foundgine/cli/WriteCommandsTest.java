package dev.foundgine.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.foundgine.cli.demo.SupplyChain;
import dev.foundgine.client.Intent;
import dev.foundgine.client.Where;
import dev.foundgine.command.Command;
import dev.foundgine.embedded.EmbeddedDatabase;
import dev.foundgine.syntax.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** {@code --plugins}, {@code migrate} and {@code audit}. */
class WriteCommandsTest {
  private static final String MODEL = "--model=" + ServedSample.MODEL;
  private static final String PLACE = "dev.foundgine.samples.supplychain.PlaceOrder";
  private static final String CANCEL = "dev.foundgine.samples.supplychain.CancelOrder";

  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource({
    PLACE + " " + CANCEL + ", 0, no errors",
    PLACE + ", 1, No plugin supplies the command 'cancel_order'",
    "com.example.Missing, 1, com.example.Missing not found",
  })
  void checkTakesCommandsFromTheFolderAlone(String classes, int exitCode, String said)
      throws IOException {
    try (var jar = new ZipOutputStream(Files.newOutputStream(folder.resolve("orders.jar")))) {
      jar.putNextEntry(new ZipEntry("META-INF/services/" + Command.class.getName()));
      jar.write(classes.replace(' ', '\n').getBytes(UTF_8));
    }

    var outcome = Outcome.of("check", MODEL, "--plugins=" + folder);

    assertThat(outcome.out() + outcome.err()).contains(said);
    assertThat(outcome.exitCode()).isEqualTo(exitCode);
  }

  @Test
  void aDamagedJarOrMissingFolderIsNamed() throws IOException {
    var jar = Files.writeString(folder.resolve("half.jar"), "PK");

    assertThat(Outcome.of("check", MODEL, "--plugins=" + folder).err())
        .contains("Cannot read " + jar);
    assertThat(Outcome.of("check", MODEL, "--plugins=" + jar).err()).contains("a folder of jars");
  }

  @Test
  void writesAreMigratedForAndAudited() throws IOException {
    String database = "--database=" + EmbeddedDatabase.shared().createDatabase(SupplyChain.sql());
    assertThat(Outcome.of("audit", database).err()).contains("foundgine migrate");
    assertThat(Outcome.of("migrate", database).out()).contains("was created");
    assertThat(Outcome.of("migrate", database, "--grant=pg_monitor").out())
        .contains("already", "pg_monitor may");
    assertThat(Outcome.of("migrate", database, "--grant=nobody").exitCode()).isOne();
    for (String actor : List.of("carol", "dave")) {
      var intent = Intent.update("inventory").where(Where.eq("id", 11)).add("quantityOnHand", 1);
      var file =
          Files.writeString(
              folder.resolve("count.json"), intent.idempotencyKey(actor + "-1").toString());
      assertThat(
              Outcome.of("query", MODEL, database, "--actor=" + actor, file.toString()).exitCode())
          .isZero();
    }

    assertThat(actors(database, "--tenant=tenant-1", "--since=2000-01-01"))
        .containsExactly("carol", "dave");
    assertThat(actors(database, "--limit=1")).containsExactly("dave");
    assertThat(actors(database, "--actor=carol")).containsExactly("carol");
    assertThat(actors(database, "--key=dave-1")).containsExactly("dave");
    assertThat(actors(database, "--since=2999-01-01T00:00:00Z")).isEmpty();
    assertThat(Outcome.of("audit", database, "--since=monday").exitCode()).isEqualTo(2);
  }

  private static List<Object> actors(String... options) {
    var outcome =
        Outcome.of(Stream.concat(Stream.of("audit"), Stream.of(options)).toArray(String[]::new));
    assertThat(outcome.exitCode()).as(outcome.err()).isZero();
    return outcome.out().lines().map(line -> Json.asObject(Json.parse(line)).get("actor")).toList();
  }
}
