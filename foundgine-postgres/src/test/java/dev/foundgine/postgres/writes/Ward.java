package dev.foundgine.postgres.writes;

import dev.foundgine.answer.Refusal;
import dev.foundgine.client.Intent;
import dev.foundgine.client.Where;
import dev.foundgine.command.Command;
import dev.foundgine.command.Work;

/**
 * A hospital ward, whose rules look at other rows and whose tables have triggers and partitions.
 */
final class Ward extends Fixture {
  /**
   * Takes a doctor off call while another is on. It reads one row and writes another, unguarded.
   */
  static final class Rest implements Command<Rest.Doctor> {
    record Doctor(int id) {}

    @Override
    public String name() {
      return "rest";
    }

    @Override
    public Class<Doctor> arguments() {
      return Doctor.class;
    }

    @Override
    public Object run(Doctor tired, Work work) {
      if (work.query(Intent.query("doctor").where(Where.eq("onCall", true)), Doctor.class).stream()
          .allMatch(tired::equals)) {
        throw Refusal.conflict("last", "id", "Nobody else is on call.", null);
      }
      work.write(Intent.update("doctor").where(Where.eq("id", tired.id())).set("onCall", false));
      return tired;
    }
  }

  Ward() {
    super("ward", new Rest());
  }
}
