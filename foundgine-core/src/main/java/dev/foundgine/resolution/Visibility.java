package dev.foundgine.resolution;

import dev.foundgine.model.Entity;
import dev.foundgine.model.Member;

/** Which names a role is offered in hints and gets by default. It grants nothing. */
public interface Visibility {
  Visibility EVERYTHING =
      new Visibility() {
        @Override
        public boolean shows(Entity entity) {
          return true;
        }

        @Override
        public boolean shows(Entity entity, Member member) {
          return true;
        }
      };

  boolean shows(Entity entity);

  boolean shows(Entity entity, Member member);
}
