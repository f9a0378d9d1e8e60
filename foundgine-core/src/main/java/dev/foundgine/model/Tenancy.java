package dev.foundgine.model;

/** How a row's tenant is known. */
public sealed interface Tenancy {
  Tenancy SHARED = new Shared();

  /** Rows belong to no tenant. So are all entities of a model that has no tenants. */
  record Shared() implements Tenancy {}

  record ByField(Member.Stored field) implements Tenancy {}

  /** A row's tenant is that of the row that a to-one relationship reaches. */
  record Via(Member.Join relationship) implements Tenancy {}
}
