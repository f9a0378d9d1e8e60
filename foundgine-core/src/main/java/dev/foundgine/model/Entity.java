package dev.foundgine.model;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A table or view under the names that callers use. Entities are equal only to themselves. */
public final class Entity implements Declared {
  private final Declaration declaration;
  private final TableName table;
  private final Namespace<Member> members;
  private final List<Member.Stored> key;
  private final Tenancy tenancy;
  private final Member.@Nullable Field label;
  private final List<Member.Field> summary;

  public Entity(
      Declaration declaration,
      TableName table,
      Namespace<Member> members,
      List<Member.Stored> key,
      Tenancy tenancy,
      Member.@Nullable Field label,
      List<Member.Field> summary) {
    this.declaration = declaration;
    this.table = table;
    this.members = members;
    this.key = List.copyOf(key);
    this.tenancy = tenancy;
    this.label = label;
    this.summary = List.copyOf(summary);
  }

  @Override
  public Declaration declaration() {
    return declaration;
  }

  public TableName table() {
    return table;
  }

  public Namespace<Member> members() {
    return members;
  }

  /** The members of one kind, in the order of their declaration. */
  public <M extends Member> List<M> members(Class<M> kind) {
    return members.all().stream().filter(kind::isInstance).map(kind::cast).toList();
  }

  /** The stored field that a checked model says is there. */
  public Member.Stored stored(String name) {
    return (Member.Stored) members.declared(name).orElseThrow();
  }

  /** What tells the rows of one tenant apart; empty if nothing does. */
  public List<Member.Stored> key() {
    return key;
  }

  public Tenancy tenancy() {
    return tenancy;
  }

  public boolean isTenanted() {
    return !(tenancy instanceof Tenancy.Shared);
  }

  public boolean isTenantField(Member member) {
    return tenancy instanceof Tenancy.ByField byField && byField.field().equals(member);
  }

  /** What people call a row. */
  public Optional<Member.Field> label() {
    return Optional.ofNullable(label);
  }

  /** What is shown of a candidate besides its key and label. */
  public List<Member.Field> summary() {
    return summary;
  }

  @Override
  public String toString() {
    return name();
  }
}
