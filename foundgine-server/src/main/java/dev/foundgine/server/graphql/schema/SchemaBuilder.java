package dev.foundgine.server.graphql.schema;

import dev.foundgine.authorization.RoleView;
import graphql.GraphQLContext;
import graphql.Scalars;
import graphql.execution.CoercedVariables;
import graphql.language.Value;
import graphql.schema.Coercing;
import graphql.schema.GraphQLArgument;
import graphql.schema.GraphQLCodeRegistry;
import graphql.schema.GraphQLFieldDefinition;
import graphql.schema.GraphQLInputObjectField;
import graphql.schema.GraphQLInputObjectType;
import graphql.schema.GraphQLInputType;
import graphql.schema.GraphQLList;
import graphql.schema.GraphQLNamedType;
import graphql.schema.GraphQLNonNull;
import graphql.schema.GraphQLObjectType;
import graphql.schema.GraphQLOutputType;
import graphql.schema.GraphQLScalarType;
import graphql.schema.GraphQLSchema;
import graphql.schema.GraphQLType;
import graphql.schema.GraphQLTypeReference;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Builds graphql-java's schema of the fields that are shown, and the types that those reach. */
public final class SchemaBuilder {
  private final Types types;
  private final Predicate<FieldDef> shown;
  private final Set<String> reached = new HashSet<>();
  private final Queue<String> unbuilt = new ArrayDeque<>();
  private final Map<String, Boolean> hasFields = new HashMap<>();

  private SchemaBuilder(Types types, Predicate<FieldDef> shown) {
    this.types = types;
    this.shown = shown;
  }

  /** The schema of all that the model declares. */
  public static GraphQLSchema whole(Types types) {
    return new SchemaBuilder(types, field -> true).build();
  }

  /** The schema of what one role can use. */
  public static GraphQLSchema of(Types types, RoleView view) {
    return new SchemaBuilder(types, field -> field.shown().test(view)).build();
  }

  private GraphQLSchema build() {
    var mutation = fields(types.mutation()).isEmpty() ? null : object(types.mutation());
    // The usual builder follows references by recursion, and takes seconds over a large model.
    var schema =
        new GraphQLSchema.FastBuilder(
            GraphQLCodeRegistry.newCodeRegistry(), object(types.query()), mutation, null);
    while (!unbuilt.isEmpty()) {
      schema.addType(named(unbuilt.remove()));
    }
    return schema.build();
  }

  private GraphQLNamedType named(String name) {
    var type = types.composite(name);
    if (type == null) {
      return scalar(name, Objects.requireNonNull(types.scalar(name)));
    }
    return type.isInput() ? input(type) : object(type);
  }

  private GraphQLObjectType object(TypeDef type) {
    var object = GraphQLObjectType.newObject().name(type.name()).description(type.description());
    for (var field : fields(type)) {
      var definition =
          GraphQLFieldDefinition.newFieldDefinition()
              .name(field.name())
              .description(field.description())
              .type((GraphQLOutputType) reference(field.type()));
      for (var argument : field.arguments()) {
        if (isListed(argument)) {
          definition.argument(
              GraphQLArgument.newArgument()
                  .name(argument.name())
                  .description(argument.description())
                  .type((GraphQLInputType) reference(argument.type())));
        }
      }
      object.field(definition);
    }
    return object.build();
  }

  private GraphQLInputObjectType input(TypeDef type) {
    var input =
        GraphQLInputObjectType.newInputObject().name(type.name()).description(type.description());
    for (var field : fields(type)) {
      input.field(
          GraphQLInputObjectField.newInputObjectField()
              .name(field.name())
              .description(field.description())
              .type((GraphQLInputType) reference(field.type())));
    }
    return input.build();
  }

  private List<FieldDef> fields(TypeDef type) {
    return type.fields().stream().filter(this::isListed).toList();
  }

  /** GraphQL has no type without fields, so whatever needs such a type is left out with it. */
  private boolean isListed(FieldDef field) {
    var type = types.composite(field.type().name());
    return shown.test(field)
        && (type == null
            || hasFields.computeIfAbsent(
                type.name(), key -> type.fields().stream().anyMatch(shown)))
        && field.arguments().stream()
            .allMatch(each -> !(each.type() instanceof TypeRef.Required) || isListed(each));
  }

  private GraphQLType reference(TypeRef type) {
    return switch (type) {
      case TypeRef.Required(var inner) -> GraphQLNonNull.nonNull(reference(inner));
      case TypeRef.ListOf(var item) -> GraphQLList.list(reference(item));
      case TypeRef.Named(var name) -> {
        if (reached.add(name)) {
          unbuilt.add(name);
        }
        yield GraphQLTypeReference.typeRef(name);
      }
    };
  }

  private static GraphQLScalarType scalar(String name, Scalar scalar) {
    return Stream.of(
            Scalars.GraphQLString, Scalars.GraphQLInt, Scalars.GraphQLFloat, Scalars.GraphQLBoolean)
        .filter(builtIn -> builtIn.getName().equals(name))
        .findFirst()
        .orElseGet(
            () ->
                GraphQLScalarType.newScalar()
                    .name(name)
                    .description(scalar.description())
                    .coercing(new AnyLiteral())
                    .build());
  }

  /** Lets validation pass: values are checked as they are translated, and then by the engine. */
  private static final class AnyLiteral implements Coercing<Object, Object> {
    @Override
    public Object parseLiteral(
        Value<?> input, CoercedVariables variables, GraphQLContext context, Locale locale) {
      return input;
    }
  }
}
