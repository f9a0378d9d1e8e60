package dev.foundgine.authorization;

import dev.foundgine.answer.Refusal;
import dev.foundgine.graph.OperationGraph;
import dev.foundgine.model.Entity;
import dev.foundgine.model.Member;
import dev.foundgine.model.Model;
import dev.foundgine.model.Role;
import dev.foundgine.resolution.Formulas;
import dev.foundgine.resolution.Visibility;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;

/** What a role can use, found by putting the smallest request for it to the authorizer. */
public final class RoleView implements Visibility {
  private final Model model;
  private final Role role;
  private final Map<Entity, Set<String>> usable = new ConcurrentHashMap<>();

  public RoleView(Model model, Role role) {
    this.model = model;
    this.role = role;
  }

  public Role role() {
    return role;
  }

  @Override
  public boolean shows(Entity entity) {
    return role.mayRead(entity);
  }

  @Override
  public boolean shows(Entity entity, Member member) {
    return member instanceof Member.Stored field
        ? role.mayRead(entity, field)
        : usable.computeIfAbsent(entity, this::usableMembers).contains(member.name());
  }

  private Set<String> usableMembers(Entity entity) {
    return entity.members().all().stream()
        .filter(member -> !(member instanceof Member.Stored) && isAllowed(entity, member))
        .map(Member::name)
        .collect(Collectors.toUnmodifiableSet());
  }

  private boolean isAllowed(Entity entity, Member member) {
    try {
      Authorizer.authorize(
          model,
          role,
          Set.of(),
          new OperationGraph(Formulas.use(model, entity, member), List.of()),
          "");
      return !(member instanceof Member.Ranking) || role.mayReadKey(entity);
    } catch (Refusal denied) {
      return false;
    }
  }
}
