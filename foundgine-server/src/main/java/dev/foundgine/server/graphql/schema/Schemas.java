package dev.foundgine.server.graphql.schema;

import dev.foundgine.authorization.RoleView;
import dev.foundgine.capability.Offer;
import dev.foundgine.model.Limits;
import dev.foundgine.model.Model;
import dev.foundgine.model.Role;
import graphql.schema.GraphQLSchema;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** One model's schemas. Each is built when first asked for, so ask off the event loop. */
public final class Schemas {
  private final Model model;
  private final Types types;
  private final GraphQLSchema whole;
  private final Map<Role, GraphQLSchema> byRole = new ConcurrentHashMap<>();

  public Schemas(Model model, List<Offer> offers) {
    this.model = model;
    this.types = Types.of(model, offers);
    this.whole = SchemaBuilder.whole(types);
  }

  public Limits limits() {
    return model.limits();
  }

  public Types types() {
    return types;
  }

  /** For validation only, so that it is the engine that refuses what a role may not use. */
  public GraphQLSchema whole() {
    return whole;
  }

  /** What introspection and error messages show to {@code role}. */
  public GraphQLSchema of(Role role) {
    return byRole.computeIfAbsent(role, key -> SchemaBuilder.of(types, new RoleView(model, role)));
  }
}
