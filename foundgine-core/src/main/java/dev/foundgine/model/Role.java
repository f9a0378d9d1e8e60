package dev.foundgine.model;

import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** What a kind of caller may do. Nothing is allowed unless it is granted. */
public final class Role implements Declared {
  private final Declaration declaration;
  private final Map<Entity, Grant> reads;
  private final Map<Entity, WriteGrant> writes;
  private final Set<String> capabilities;
  private final Set<String> requires;
  private final Set<Trait> traits;

  public enum Trait {
    /** Everything is granted, within the tenant. */
    UNRESTRICTED,
    ALL_TENANTS,
    EXPLAIN
  }

  /**
   * Makes a role.
   *
   * @param capabilities the declared names of those that it may call
   * @param requires the claims that each of its requests has to carry
   */
  public Role(
      Declaration declaration,
      Map<Entity, Grant> reads,
      Map<Entity, WriteGrant> writes,
      Set<String> capabilities,
      Set<String> requires,
      Set<Trait> traits) {
    this.declaration = declaration;
    this.reads = Map.copyOf(reads);
    this.writes = Map.copyOf(writes);
    this.capabilities = Set.copyOf(capabilities);
    this.requires = Set.copyOf(requires);
    this.traits = Set.copyOf(traits);
  }

  @Override
  public Declaration declaration() {
    return declaration;
  }

  public boolean allTenants() {
    return traits.contains(Trait.ALL_TENANTS);
  }

  public boolean mayExplain() {
    return traits.contains(Trait.EXPLAIN);
  }

  public boolean unrestricted() {
    return traits.contains(Trait.UNRESTRICTED);
  }

  public Set<String> requires() {
    return requires;
  }

  public boolean mayCall(Capability capability) {
    return unrestricted() || capabilities.contains(capability.name());
  }

  /** The write grants that the model spells out. */
  public Map<Entity, WriteGrant> writes() {
    return writes;
  }

  /** What the role may write of {@code entity}, by a grant or by being unrestricted. */
  public Optional<WriteGrant> write(Model model, Entity entity) {
    if (entity.key().isEmpty() || (!entity.isTenanted() && !allTenants() && model.hasTenants())) {
      return Optional.empty();
    }
    return Optional.ofNullable(writes.get(entity))
        .or(() -> unrestricted() ? Optional.of(WriteGrant.everything(entity)) : Optional.empty());
  }

  /** What is granted entity by entity; an unrestricted role needs no grant. */
  public Optional<Grant> grant(Entity entity) {
    return Optional.ofNullable(reads.get(entity));
  }

  public boolean mayRead(Entity entity) {
    return unrestricted() || reads.containsKey(entity);
  }

  /** Whether the role is given {@code member} outright, whatever that reads. */
  public boolean names(Entity entity, Member member) {
    return unrestricted()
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
