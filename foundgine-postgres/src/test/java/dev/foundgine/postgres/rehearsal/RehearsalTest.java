package dev.foundgine.postgres.rehearsal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.foundgine.answer.Refusal;
import dev.foundgine.postgres.reads.Served;
import dev.foundgine.postgres.write.PostgresTransaction;
import java.util.ArrayList;
import org.junit.jupiter.api.Test;

class RehearsalTest {
  @Test
  void evenACommitThatGoesAroundItKeepsNothing() {
    var served =
        Served.of(
            "CREATE TABLE notes (id int PRIMARY KEY)",
            """
            version: 1
            entities: {Note: {table: notes, key: id, fields: {id: int}}}
            roles: {editor: {unrestricted: true}}
            actors: {ed: {role: editor}}
            """);
    var begun = new ArrayList<PostgresTransaction>();
    try (var rehearsal =
        new Rehearsal(
            served.provider(),
            served.model(),
            call -> {
              begun.add((PostgresTransaction) served.provider().begin(call));
              return begun.getLast();
            })) {
      rehearsal.setUp("INSERT INTO notes VALUES (1)");

      assertThatThrownBy(begun.getFirst()::commit).isInstanceOf(Refusal.class);
    }

    assertThat(served.rows("ed", "{`resource`: `note`}")).isEmpty();
    served.close();
  }
}
