package dev.foundgine.postgres.oracle;

import dev.foundgine.model.Entity;
import dev.foundgine.model.Member;
import dev.foundgine.syntax.Names;

/** The role may not use something that the request mentions. */
final class Denied extends RuntimeException {
  private static final long serialVersionUID = 1;

  Denied(Entity entity, Member member) {
    super(entity.name() + "." + Names.capitalize(member.name()), null, false, false);
  }

  Denied(Entity entity) {
    super(entity.name(), null, false, false);
  }
}
