package dev.foundgine.builder;

import dev.foundgine.syntax.Json;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** Declares a role. Nothing is allowed unless it is granted. */
public final class RoleBuilder extends Part<RoleBuilder> {

  RoleBuilder(Node node) {
    super(node);
  }

  /** Every row of the caller's tenant, and every field that is not sensitive. */
  public RoleBuilder read(String entity) {
    return read(entity, Read::allFields);
  }

  public RoleBuilder read(String entity, Consumer<Read> grant) {
    grant.accept(new Read(node.section("read").add(entity)));
    return this;
  }

  public RoleBuilder write(String entity, Consumer<Write> grant) {
    grant.accept(new Write(node.section("write").add(entity)));
    return this;
  }

  public RoleBuilder capabilities(String... names) {
    return listing("capabilities", names);
  }

  /** The claims that the role's requests have to carry, such as {@code reason}. */
  public RoleBuilder requires(String... claims) {
    return listing("requires", claims);
  }

  /** Everything within the caller's tenant. */
  public RoleBuilder unrestricted() {
    return with("unrestricted", true);
  }

  public RoleBuilder allTenants() {
    return with("allTenants", true);
  }

  /** May see traces, and so SQL. */
  public RoleBuilder explain() {
    return with("explain", true);
  }

  /** What a role may read of one entity. */
  public static final class Read extends Part<Read> {
    Read(Node node) {
      super(node);
    }

    /** Every field that is not sensitive. */
    public Read allFields() {
      return fields("all");
    }

    public Read fields(String... names) {
      return listing("fields", names);
    }

    /** A field that reads as null on the rows where {@code rule} does not hold. */
    public Read fieldWhen(String name, String rule) {
      node.append("fields", Map.of(name, Map.of("when", rule)));
      return this;
    }

    public Read where(String rule) {
      return with("where", rule);
    }

    /** A row is visible exactly when the row that {@code relationship} reaches is. */
    public Read via(String relationship) {
      return with("via", relationship);
    }
  }

  /** What a role may write of one entity. */
  public static final class Write extends Part<Write> {
    Write(Node node) {
      super(node);
    }

    public Write create(String... fields) {
      node.section("create").append("fields", (Object[]) fields);
      return this;
    }

    /** A field of a new row that the server sets. */
    public Write setOnCreate(String field, String expression) {
      node.section("create").section("set").put(field, expression);
      return this;
    }

    public Write update(String... fields) {
      node.section("update").append("fields", (Object[]) fields);
      return this;
    }

    /** A field that the server sets at each update. */
    public Write setOnUpdate(String field, String expression) {
      node.section("update").section("set").put(field, expression);
      return this;
    }

    public Write delete() {
      return with("delete", true);
    }

    /** The relationships into which a write may cascade. */
    public Write cascade(String... relationships) {
      return listing("cascade", relationships);
    }

    /** A rule that has to hold before and after the write. */
    public Write where(String rule) {
      return with("where", rule);
    }

    /** A write for which {@code when} holds waits for another actor, in one of the roles. */
    public Write approval(String when, String... byRoles) {
      return with("approval", Json.object("when", when, "by", List.of(byRoles)));
    }
  }
}
