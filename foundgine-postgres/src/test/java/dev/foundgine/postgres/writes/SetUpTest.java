package dev.foundgine.postgres.writes;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.foundgine.answer.Status;
import dev.foundgine.embedded.EmbeddedDatabase;
import dev.foundgine.model.Fault;
import dev.foundgine.modelfile.ModelFile;
import dev.foundgine.postgres.catalog.Catalogs;
import dev.foundgine.postgres.catalog.ModelCheck;
import dev.foundgine.postgres.connection.Connections;
import dev.foundgine.postgres.connection.Database;
import dev.foundgine.postgres.connection.DatabaseUrl;
import dev.foundgine.postgres.connection.Logins;
import dev.foundgine.postgres.reads.Served;
import dev.foundgine.postgres.write.Migrations;
import io.vertx.core.Future;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The {@code foundgine} schema, and the privileges that writes need. */
class SetUpTest {
  private static final EmbeddedDatabase SERVER = EmbeddedDatabase.shared();
  private static final String SCHEMA =
      "create table notes (id serial primary key, body text, number int); create sequence numbers; create view recent as table notes;";
  private static final String MODEL =
      """
      version: 1
      entities:
        Note: {table: notes, key: id, fields: {id: int, body: text, number: {type: int, generate: {sequence: numbers}}}}
        Recent: {table: recent, fields: {id: int}}
      actors:
        ann: {role: author}
      roles:
        author:
          read: {Note: all, Recent: all}
      """;
  private static final String WRITING =
      MODEL + "    write: {Note: {create: [body], update: [body], delete: true}}\n";
  private static final String CREATE =
      "{`operation`:`create`,`resource`:`note`,`values`:{`body`:`x`},`idempotencyKey`:`k`}";

  @Test
  void serversThatStartTogetherMigrateOnce() {
    var url = SERVER.createDatabase("");
    var databases = Stream.generate(() -> Connections.open(url)).limit(6).toList();

    List<Integer> found =
        Future.all(databases.stream().map(Migrations::migrate).toList()).await().list();

    assertThat(found).containsOnly(0, Migrations.VERSION).containsOnlyOnce(0);
    SERVER.execute(url, "insert into foundgine.migrations values (999)");
    assertThatThrownBy(() -> Migrations.migrate(databases.getFirst()).await())
        .hasMessageContaining("Upgrade Foundgine");
    databases.forEach(Database::close);
  }

  @Test
  void aModelThatGrantsNoWritesNeverTouchesTheSchema() {
    var served = Served.of(SCHEMA, MODEL);

    assertThat(served.rows("ann", "{`resource`:`note`}")).isEmpty();
    assertThat(served.ask("ann", CREATE).status()).isEqualTo(Status.DENIED);
    assertThat(
            served.engine().approvals(served.caller("ann")).toCompletableFuture().join().status())
        .isEqualTo(Status.OK);

    SERVER.execute(served.url(), "create schema foundgine"); // Which fails if there is one.
    served.close();
  }

  @Test
  void aUserWithOnlyWhatTheCheckAsksForCanWrite() {
    var owners = SERVER.createDatabase(SCHEMA);
    var url = Connections.asNewUser(owners);
    var user = DatabaseUrl.parse(url).user();
    SERVER.execute(
        owners,
        "grant select on notes, recent to " + user + "; grant insert (body) on notes to " + user);
    var served = Served.on(url, WRITING);
    assertThat(served.ask("ann", CREATE).text()).contains("writes_not_set_up", "foundgine migrate");

    var mends =
        served.provider().warnings().stream()
            .map(fault -> fault.mend().replace("Run: ", ""))
            .toList();
    assertThat(mends).hasSize(5).anyMatch(mend -> mend.startsWith("GRANT INSERT (\"number\")"));
    mends.forEach(mend -> SERVER.execute(owners, mend));
    var owner = Connections.open(owners);
    Migrations.migrate(owner)
        .compose(found -> Migrations.grant(owner, user))
        .eventually(owner::close)
        .await();

    assertThat(served.ask("ann", CREATE).text()).contains("\"replayed\":false");
    assertThat(served.ask("ann", CREATE).text()).contains("\"replayed\":true");
    assertThat(
            served
                .ask(
                    "ann",
                    "{`operation`:`delete`,`resource`:`note`,`where`:{`id`:1},`idempotencyKey`:`d`}")
                .status())
        .isEqualTo(Status.OK);
    assertThat(ModelCheck.faults(served.model(), Catalogs.at(url))).isEmpty();
    assertThatThrownBy(() -> SERVER.execute(url, "delete from foundgine.receipts"))
        .hasStackTraceContaining("permission denied");
    served.close();
  }

  @Test
  void theCheckAsksForWhatAnUnrestrictedRoleWrites() {
    var model =
        MODEL
            .replace("read: {Note: all, Recent: all}", "unrestricted: true")
            .replace("recent,", "recent, key: id,");
    var served =
        Served.on(
            Logins.least(SERVER.createDatabase(SCHEMA), ModelFile.parse("m.yaml", model)), model);

    assertThat(served.provider().warnings()).noneMatch(fault -> fault.mend().contains("GRANT"));
    assertThat(served.ask("ann", CREATE).text()).contains("\"replayed\":false");
    served.close();
  }

  @Test
  void theCheckAsksForTheSchemaOfAColumnsType() {
    var schema =
        SCHEMA
            + "create schema kinds; create type kinds.mark as enum ('x'); alter table notes add mark kinds.mark default 'x'";
    var model = WRITING.replace("body: text,", "body: text, mark: text,");
    var served =
        Served.on(
            Logins.least(SERVER.createDatabase(schema), ModelFile.parse("m.yaml", model)), model);
    served.rows("ann", CREATE);

    assertThat(served.rows("ann", "{`resource`:`note`,`where`:{`mark`:`x`}}")).hasSize(1);
    served.close();
  }

  @Test
  void theCheckFindsAMissingSequenceAndAGrantOnAView() {
    var model =
        ModelFile.parse(
            "m.yaml",
            MODEL.replace("numbers", "numbrs").replace("recent,", "recent, key: id,")
                + "    write: {Recent: {delete: true}}\n");

    assertThat(ModelCheck.faults(model, Catalogs.after(SCHEMA)))
        .filteredOn(Fault::isError)
        .extracting(Fault::message)
        .containsExactly(
            "The database has no sequence numbrs for Note.number.",
            "Recent cannot be written, since public.recent is not a table.");
  }

  @Test
  void aReadThatCollidesIsUnavailableAndNoInternalError() {
    var served =
        Served.of(
            SCHEMA
                + "create function collide() returns bool language plpgsql as $$ begin raise serialization_failure; end $$; create or replace view recent as select * from notes where collide(); insert into notes values (1)",
            MODEL);

    assertThat(served.ask("ann", "{`resource`:`recent`}").text())
        .contains("unavailable", "\"contention\"");
    served.close();
  }
}
