package dev.foundgine.server.graphql;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.foundgine.answer.Refusal;
import dev.foundgine.capacity.Heap;
import dev.foundgine.engine.Engine;
import dev.foundgine.model.Caller;
import dev.foundgine.model.Limits;
import dev.foundgine.model.Model;
import dev.foundgine.model.Role;
import dev.foundgine.server.graphql.document.Operation;
import dev.foundgine.server.graphql.schema.Schemas;
import dev.foundgine.server.schema.Offers;
import java.util.List;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** All that the door keeps for one model: its schemas, and the operations that it has met. */
final class Edition {

  private record Key(String query, @Nullable String operationName) {}

  private final Model model;
  private final Schemas schemas;
  private final Introspector introspector;

  /** A translation holds no policy, so all roles share it. */
  private final Cache<Key, Operation> operations =
      Caffeine.newBuilder()
          .executor(Runnable::run)
          .maximumWeight(Heap.DOCUMENTS.bytes())
          .<Key, Operation>weigher((key, operation) -> operation.weight())
          .build();

  Edition(Model model, Engine engine) {
    var offers = new TreeMap<>(Offers.of(engine, model));
    this.model = model;
    this.schemas = new Schemas(model, List.copyOf(offers.values()));
    this.introspector = new Introspector(schemas);
  }

  @SuppressWarnings("ReferenceEquality") // To compare two models' parts would take too long.
  boolean isOf(Model other) {
    return model == other;
  }

  Limits limits() {
    return model.limits();
  }

  Introspector introspector() {
    return introspector;
  }

  Role roleOf(Caller caller) {
    return model
        .roles()
        .declared(caller.role())
        .filter(role -> role.name().equals(caller.role()))
        .orElseThrow(
            () ->
                Refusal.denied("unknown_role", "", "The caller's role is not in the model.", null));
  }

  @Nullable Operation known(Parameters request) {
    return operations.getIfPresent(new Key(request.query(), request.operationName()));
  }

  /** Parses and validates the request's document, which takes too long for an event loop. */
  Operation learn(Parameters request, Caller caller) {
    var operation =
        new Operation(schemas, request.query(), request.operationName(), roleOf(caller));
    operations.put(new Key(request.query(), request.operationName()), operation);
    return operation;
  }
}
