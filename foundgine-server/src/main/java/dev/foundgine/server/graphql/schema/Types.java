package dev.foundgine.server.graphql.schema;

import dev.foundgine.capability.Offer;
import dev.foundgine.model.Entity;
import dev.foundgine.model.Member;
import dev.foundgine.model.Model;
import dev.foundgine.model.Type;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Every type of one model, under one name whatever the role. */
public final class Types {
  private static final Set<String> BUILT_IN = Set.of("String", "Int", "Float", "Boolean", "ID");

  private final Set<String> taken = new HashSet<>(BUILT_IN);
  private final Map<String, TypeDef> composites = new HashMap<>();
  private final Map<String, Scalar> scalars = new HashMap<>();
  private final Map<Scalar, TypeRef> scalarRefs = new EnumMap<>(Scalar.class);
  private final Map<Entity, TypeDef> rows = new HashMap<>();
  private final Map<List<Object>, TypeDef> companions = new HashMap<>();
  private final TypeDef query;
  private final TypeDef mutation;

  /** Entities choose their names first, so a generated type gives way to a declared one. */
  private Types(Model model) {
    var entities = model.entities().all();
    var names = Spelling.distinct(entities.stream().map(Entity::name).toList(), taken);
    taken.addAll(names);
    for (int i = 0; i < names.size(); i++) {
      var entity = entities.get(i);
      rows.put(entity, define(names.get(i), false, entity.declaration().description()));
    }
    for (var scalar : Scalar.values()) {
      var name = scalar.isBuiltIn() ? scalar.typeName() : reserve(scalar.typeName());
      scalars.put(name, scalar);
      scalarRefs.put(scalar, new TypeRef.Named(name));
    }
    query = object("Query", null);
    mutation = object("Mutation", null);
  }

  /** The types of {@code model}, with a root field for each of {@code offers}. */
  public static Types of(Model model, List<Offer> offers) {
    var types = new Types(model);
    var filters = new FilterTypes(model, types);
    new ReadTypes(model, types, filters).define();
    new WriteTypes(model, types, filters).define();
    new CapabilityTypes(model, types).define(offers);
    return types;
  }

  public TypeDef query() {
    return query;
  }

  public TypeDef mutation() {
    return mutation;
  }

  /** The object type or input type of that name, if it is one. */
  public @Nullable TypeDef composite(String name) {
    return composites.get(name);
  }

  public @Nullable Scalar scalar(String name) {
    return scalars.get(name);
  }

  TypeRef ref(Scalar scalar) {
    return Objects.requireNonNull(scalarRefs.get(scalar));
  }

  TypeRef ref(Type type) {
    var scalar = ref(Scalar.of(type.kind()));
    return type.array() ? new TypeRef.ListOf(scalar) : scalar;
  }

  TypeDef row(Entity entity) {
    return Objects.requireNonNull(rows.get(entity));
  }

  /** The object type named after {@code entity} and {@code suffix}, made when first asked for. */
  TypeDef object(Entity entity, String suffix) {
    return companions.computeIfAbsent(
        List.of(entity, suffix), key -> object(row(entity).name() + suffix, null));
  }

  TypeDef input(Entity entity, String suffix) {
    return companions.computeIfAbsent(
        List.of(entity, suffix), key -> input(row(entity).name() + suffix, null));
  }

  TypeDef object(String wanted, @Nullable String description) {
    return define(reserve(wanted), false, description);
  }

  TypeDef input(String wanted, @Nullable String description) {
    return define(reserve(wanted), true, description);
  }

  /** A field that stands for {@code member}, for the roles that can use it. */
  static FieldDef member(Entity entity, Member member, TypeRef type, Use use) {
    var description = member.declaration().description();
    if (member instanceof Member.Field field) {
      description = withValues(description, field.vocabulary());
    }
    return FieldDef.of(member.name(), type, use, member.name(), description)
        .shownTo(view -> view.shows(entity, member));
  }

  static @Nullable String withValues(@Nullable String description, Member.Vocabulary vocabulary) {
    return vocabulary.values().isEmpty()
        ? description
        : (description == null ? "" : description + " ")
            + "One of: "
            + String.join(", ", vocabulary.values())
            + ".";
  }

  private String reserve(String wanted) {
    var name = Spelling.distinct(List.of(wanted), taken).getFirst();
    taken.add(name);
    return name;
  }

  private TypeDef define(String name, boolean input, @Nullable String description) {
    var type = new TypeDef(name, input, description);
    composites.put(name, type);
    return type;
  }
}
