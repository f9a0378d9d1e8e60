package dev.foundgine.execution;

import static org.assertj.core.api.Assertions.assertThat;

import dev.foundgine.answer.Refusal;
import dev.foundgine.engine.Channel;
import dev.foundgine.engine.Engine;
import dev.foundgine.model.Caller;
import dev.foundgine.model.Entity;
import dev.foundgine.model.Member;
import dev.foundgine.modelfile.ModelFile;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class GateTest {
  private static final String READ = "{`resource`:`shelf`}";

  /** Counts statements, and fails each. */
  private static final class Counting implements Provider {
    int compiled;
    int sent;

    @Override
    public String name() {
      return "counting";
    }

    @Override
    public Statement compile(ExecutionIR ir) {
      compiled++;
      return new Statement() {
        @Override
        public CompletionStage<Table> run(Permit permit, Arguments arguments) {
          permit.require(ir, arguments);
          sent++;
          return CompletableFuture.failedFuture(
              Refusal.unavailable("sent", "The statement was sent.", null));
        }

        @Override
        public Map<String, Object> describe(Arguments arguments) {
          return Map.of();
        }
      };
    }

    @Override
    public CompletionStage<Boolean> isReady() {
      return CompletableFuture.completedFuture(true);
    }

    @Override
    public Transaction begin(Call call) {
      throw new UnsupportedOperationException();
    }

    @Override
    public List<Member.Join> foreignKeys(Entity entity) {
      return List.of();
    }

    @Override
    public boolean isUnique(Entity entity, Set<Member.Stored> fields) {
      return false;
    }
  }

  private final Counting provider = new Counting();
  private final Caller guest = Fixture.MODEL.actors().get("guest").caller();

  @Test
  void anUnchangedCallerPassesAndItsShapeIsCompiledOnce() {
    var engine = Engine.builder(Fixture.MODEL, provider).build();

    assertThat(ask(engine, "{`resource`:`shelf`,`where`:{`id`:[1],`name`:`a`}}"))
        .contains("\"sent\"");
    assertThat(ask(engine, "{`where`:{`name`:`b`,`id`:[2,3]},`resource`:`shelf`,`limit`:5}"))
        .contains("\"sent\"");
    assertThat(provider.sent).isEqualTo(2);
    assertThat(provider.compiled).isEqualTo(1);
  }

  @ParameterizedTest
  @ValueSource(strings = {READ, "{`resource`:`shelf`,`where`:{`pick`:{`name`:`a`}}}"})
  void aRoleThatChangesAfterBindingFailsClosedWithNoStatementSent(String intent) {
    // The authority is asked only by the gate, once the request has been bound to its caller.
    var engine =
        Engine.builder(Fixture.MODEL, provider)
            .authority(caller -> Optional.of(new Caller(caller.id(), "keeper", caller.tenant())))
            .build();

    assertThat(ask(engine, intent)).contains("\"denied\"", "stale_authorization");
    assertThat(provider.sent).isZero();
  }

  @Test
  void aRevokedCallerFailsClosed() {
    assertThat(
            ask(
                Engine.builder(Fixture.MODEL, provider)
                    .authority(caller -> Optional.empty())
                    .build(),
                READ))
        .contains("stale_authorization");

    var engine = Engine.builder(Fixture.MODEL, provider).build();
    engine.replace(
        ModelFile.parse(
            "test.yaml",
            Fixture.YAML.replace("tenant: north", "tenant: north, tokenSha256: " + "a".repeat(64))),
        provider);
    assertThat(ask(engine, READ)).contains("stale_authorization");
    assertThat(provider.sent).isZero();
  }

  private String ask(Engine engine, String intent) {
    return engine
        .execute(guest, Fixture.intent(intent), Channel.JAVA)
        .toCompletableFuture()
        .join()
        .text();
  }
}
