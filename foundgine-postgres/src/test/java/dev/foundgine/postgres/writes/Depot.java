package dev.foundgine.postgres.writes;

import dev.foundgine.answer.Refusal;
import dev.foundgine.client.Intent;
import dev.foundgine.client.Where;
import dev.foundgine.command.Command;
import dev.foundgine.command.Work;
import org.jspecify.annotations.Nullable;

/** A database of two depots that tests may write to, with a command. */
final class Depot extends Fixture {
  /** Takes stock from a part that the caller can see. It reads first and then writes, unguarded. */
  static final class Take implements Command<Take.Arguments> {
    record Arguments(long id, int quantity, @Nullable Boolean stubborn) {}

    record Stock(int stock) {}

    @Override
    public String name() {
      return "take";
    }

    @Override
    public Class<Arguments> arguments() {
      return Arguments.class;
    }

    @Override
    public Object run(Arguments wanted, Work work) {
      var part = Where.eq("id", wanted.id());
      var seen = work.queryAsCaller(Intent.query("part").where(part), Stock.class);
      if (seen.isEmpty() || seen.getFirst().stock() < wanted.quantity()) {
        throw Refusal.conflict("short", "quantity", "Too little stock.", null);
      }
      var left =
          work.write(
              Intent.update("part")
                  .where(part)
                  .set("stock", seen.getFirst().stock() - wanted.quantity()),
              Stock.class);
      if (wanted.stubborn() != null) {
        try {
          work.write(Intent.delete("part").where(part));
        } catch (Refusal ignored) {
          return left;
        }
      }
      return left;
    }
  }

  Depot() {
    super("depot", new Take());
  }
}
