package dev.foundgine.model;

import java.util.Map;
import java.util.Optional;

/** What a kind of caller may do. Nothing is allowed unless it is granted. */
public final class Role implements Declared {
  private final Declaration declaration;
  private final Map<Entity, Grant> reads;
  private final boolean unrestricted;
  private final boolean allTenants;
  private final boolean explain;

  public Role(
      Declaration declaration,
      Map<Entity, Grant> reads,
      boolean unrestricted,
      boolean allTenants,
      boolean explain) {
    this.declaration = declaration;
    this.reads = Map.copyOf(reads);
    this.unrestricted = unrestricted;
    this.allTenants = allTenants;
    this.explain = explain;
  }

  @Override
  public Declaration declaration() {
    return declaration;
  }

  public boolean allTenants() {
    return allTenants;
  }

  public boolean mayExplain() {
    return explain;
  }

  /** What is granted entity by entity; an unrestricted role needs no grant. */
  public Optional<Grant> grant(Entity entity) {
    return Optional.ofNullable(reads.get(entity));
  }

  public boolean mayRead(Entity entity) {
    return unrestricted || reads.containsKey(entity);
  }

  /** Whether the role is given {@code member} outright, whatever that reads. */
  public boolean names(Entity entity, Member member) {
    return unrestricted
        || grant(entity).filter(grant -> grant.named().contains(member.name())).isPresent();
  }

  /** Whether the role may read {@code field}, on every row or under its {@link #condition}. */
  public boolean mayRead(Entity entity, Member.Stored field) {
    return names(entity, field)
        || (!field.sensitive() && grant(entity).filter(Grant::allFields).isPresent());
  }

  /** The rule outside which {@code member} reads as null. */
  public Optional<Formula> condition(Entity entity, Member member) {
    return grant(entity).map(grant -> grant.conditions().get(member.name()));
  }

  /** Whether the role reads the whole key of every row that it sees. */
  public boolean mayReadKey(Entity entity) {
    return !entity.key().isEmpty()
        && entity.key().stream()
            .allMatch(field -> mayRead(entity, field) && condition(entity, field).isEmpty());
  }

  @Override
  public String toString() {
    return name();
  }
}
