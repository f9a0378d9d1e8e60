package dev.foundgine.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.foundgine.cli.demo.SupplyChain;
import dev.foundgine.command.Command;
import dev.foundgine.embedded.EmbeddedDatabase;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TestCommandTest {
  private static final String URL =
      EmbeddedDatabase.shared()
          .createDatabase(
              """
              CREATE TABLE notes (id int PRIMARY KEY, owner text, code text, size numeric,
                                  place int UNIQUE DEFERRABLE INITIALLY DEFERRED);
              INSERT INTO notes VALUES (1, 'ann', '007', 1.50, 1), (2, 'bo', '12', NULL, 2);
              """);
  private static final String MODEL =
      """
      version: 1
      entities:
        Note:
          table: notes
          key: id
          fields: {id: int, owner: text, code: text, size: {type: decimal, sensitive: true}, place: int}
      roles:
        writer: {read: {Note: {fields: all, where: "owner == caller.name"}}}
        editor: {unrestricted: true}
      actors:
        ann: {role: writer, attributes: {name: ann}}
        ed: {role: editor}
      capabilities:
        tidy: {command: {role: editor}}
      limits: {requestsPerSecond: 1}
      """;
  private static final String CONTENTS =
      "SELECT (SELECT string_agg(n::text, ' ' ORDER BY id) FROM notes n) || (SELECT count(*) FROM pg_namespace WHERE nspname = 'foundgine')";

  @TempDir Path folder;

  @Test
  void theSamplesCasesPass() throws IOException {
    try (var jar = new ZipOutputStream(Files.newOutputStream(folder.resolve("orders.jar")))) {
      var services = "META-INF/services/" + Command.class.getName();
      jar.putNextEntry(new ZipEntry(services));
      Files.copy(ServedSample.FOLDER.resolve("src/main/resources/" + services), jar);
    }

    var outcome =
        Outcome.of(
            "test",
            "--model=" + ServedSample.MODEL,
            "--database=" + EmbeddedDatabase.shared().createDatabase(SupplyChain.sql()),
            "--plugins=" + folder,
            ServedSample.FOLDER.resolve("cases.yaml").toString());

    assertThat(outcome).isEqualTo(new Outcome(0, "14 passed, 0 failed.\n", ""));
  }

  @Test
  void stepsSeeEachOtherAndNothingStays() throws Exception {
    var before = contents();

    var outcome =
        run(
            """
            setup: INSERT INTO notes (id) VALUES (9); UPDATE notes SET code = '$$' WHERE id = 9
            cases:
              writes:
                actor: ed
                steps:
                  - {intent: &make {operation: create, resource: note, values: {id: 3}}, expect: ok}
                  - {intent: *make, expect: {status: conflict, code: duplicate}}
                  - intent: {resource: note, select: [{far: "addDays(today(), id * 1000000000)"}]}
                    expect: invalid
                  - intent: {operation: update, resource: note, where: {id: 3}, set: {place: 1}}
                    expect: {answer: {errors: [{code: duplicate, path: place}]}, status: conflict}
                  - intent: {operation: delete, resource: note, where: {id: 3}, dryRun: true}
                    expect: ok
                  - intent:
                      operation: batch
                      steps:
                        - {operation: update, resource: note, where: {id: 1}, set: {place: 2}}
                        - {operation: update, resource: note, where: {id: 2}, set: {place: 1}}
                    expect: {rowCount: 2}
                  - intent: &drop {operation: delete, resource: note, where: {id: 9}, idempotencyKey: k}
                    expect: {answer: {data: [{code: $$}], receipt: {replayed: false}}}
                  - {intent: *drop, expect: {answer: {receipt: {replayed: true}}}}
                  - intent: {resource: note, select: [id, place]}
                    expect: {rows: [{id: 1, place: 2}, {id: 2, place: 1}, {id: 3, place: null}]}
              the next case starts afresh:
                actor: ed
                steps:
                  - {intent: *drop, expect: {answer: {receipt: {replayed: false}}}}
                  - intent: {resource: note, select: [code, size]}
                    expect: {rows: [{code: 007, size: 1.5}, {code: 12, size: ~}]}
            """);

    assertThat(outcome).isEqualTo(new Outcome(0, "2 passed, 0 failed.\n", ""));
    assertThat(contents()).isEqualTo(before).endsWith(")0");
  }

  @Test
  void eachFailureHasItsLineAndItsDifference() throws Exception {
    var before = contents();

    var outcome =
        run(
            """
            cases:
              status: {actor: ann, intent: {resource: note}, expect: denied}
              leak: {actor: ann, intent: {resource: note, select: [id, code]}, expect: {rows: [{id: 1}]}}
              value: {actor: ann, intent: {resource: note, select: [code]}, expect: {rows: [{code: 7}]}}
              count: {actor: ed, intent: {resource: note}, expect: {rows: [], rowCount: 0}}
              code: {actor: ann, intent: {resource: note}, expect: {code: field_denied}}
              fields: {actor: ann, intent: {resource: note, select: [id, size]}, expect: {deniedFields: []}}
              member: {actor: ann, intent: {resource: note}, expect: {answer: {pages: null}}}
              typo: {actor: ann, intent: {resource: note, wher: {id: 5}}, expect: {rows: []}}
              commit: {setup: "DELETE FROM notes; COMMIT", actor: ed, intent: {resource: note}, expect: ok}
              decision: {actor: ed, decide: approve, expect: not_found}
              good: {caller: {role: writer, attributes: {name: bo}}, intent: {resource: note}, expect: {rowCount: 1}}
            """);

    assertThat(outcome.exitCode()).isEqualTo(1);
    assertThat(
            outcome
                .out()
                .replace(folder + "/", "")
                .lines()
                .filter(line -> !line.startsWith("  The answer: {")))
        .containsExactly(
            "cases.yaml:2: failed: status",
            "  status: expected denied, got ok",
            "cases.yaml:3: failed: leak",
            "  rows[0].code: expected no such member, got \"007\"",
            "cases.yaml:4: failed: value",
            "  rows[0].code: expected 7, got \"007\"",
            "cases.yaml:5: failed: count",
            "  rows: expected a list of 0, got a list of 2",
            "  rowCount: expected 0, got 2",
            "cases.yaml:6: failed: code",
            "  code: expected field_denied, got none",
            "cases.yaml:7: failed: fields",
            "  deniedFields: expected [], got [\"Note.Size\"]",
            "cases.yaml:8: failed: member",
            "  answer.pages: expected null, got no such member",
            "cases.yaml:9: failed: typo",
            "  status: expected ok, got invalid",
            "cases.yaml:10: failed: commit",
            "  The setup failed: EXECUTE of transaction commands is not implemented",
            "cases.yaml:11: failed: decision",
            "  No earlier step has asked for an approval.",
            "1 passed, 10 failed.");
    assertThat(contents()).isEqualTo(before);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          {actor: ann, intent: {}, expct: ok}                   | Did you mean 'expect'?
          {actor: ann, intent: {}, expect: {row: []}}           | Did you mean 'rows'?
          {actor: ann, intent: {}, expect: deneid}              | Did you mean 'denied'?
          {actor: ann, intent: {}}                              | has no 'expect'
          {actor: ann, intent: {}, expect: {}}                  | Nothing is expected
          {actor: ann, intent: {}, expect: }                    | Write a status here
          {actor: ann, intent: {}, expect: {rows: }}            | or [] for none
          {actor: ann, intent: {}, expect: {deniedFields: }}    | or [] for none
          {actor: ann, intent: {}, expect: {code: }}            | an error's code
          {actor: anne, intent: {}, expect: ok}                 | Did you mean 'ann'?
          {intent: {}, expect: ok}                              | has no 'actor'
          {actor: ann, caller: writer, intent: {}, expect: ok}  | Keep one
          {caller: wrter, intent: {}, expect: denied}           | Did you mean 'writer'?
          {caller: {role: writer, attributes: {nme: a}}, intent: {}, expect: ok} | Did you mean 'name'?
          {actor: ann, expect: invalid}                         | has no 'intent'
          {actor: ann, capability: tidi, expect: invalid}       | Did you mean 'tidy'?
          {actor: ann, capability: tidy, expect: denied}        | --plugins
          {actor: ann, intent: {}, decide: approve, expect: ok} | takes one of
          {actor: ann, intent: {}, arguments: {}, expect: ok}   | Only a capability
          {actor: ann, steps: []}                               | There are no steps
          {actor: ann, expect: denied, steps: [{intent: {}, expect: ok}]} | stands beside 'steps'
          """)
  void aSlipIsAnErrorAndNoCaseRuns(String body, String said) throws IOException {
    var outcome = run("cases:\n  one: " + body + "\n");

    assertThat(outcome.exitCode()).isEqualTo(1);
    assertThat(outcome.out()).isEmpty();
    assertThat(outcome.err().lines())
        .singleElement()
        .asString()
        .contains("cases.yaml:2: error:", said);
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "# none yet", "cases:", "cases: []", "case: {}"})
  void aFileWithoutCasesFails(String text) throws IOException {
    var outcome = run(text);

    assertThat(outcome.exitCode()).isEqualTo(1);
    assertThat(outcome.err()).contains("cases.yaml:1: error:");
  }

  private Outcome run(String cases) throws IOException {
    return Outcome.of(
        "test",
        "--model=" + Library.modelFile(folder, MODEL),
        "--database=" + URL,
        Files.writeString(folder.resolve("cases.yaml"), cases).toString());
  }

  private static String contents() throws SQLException {
    try (var connection = EmbeddedDatabase.shared().connect(URL);
        var statement = connection.createStatement();
        var rows = statement.executeQuery(CONTENTS)) {
      rows.next();
      return rows.getString(1);
    }
  }
}
