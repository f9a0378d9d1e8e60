package dev.foundgine.server.graphql.document;

import dev.foundgine.answer.Refusal;
import dev.foundgine.model.Limit;
import dev.foundgine.model.Role;
import dev.foundgine.server.graphql.response.Response;
import dev.foundgine.server.graphql.schema.Schemas;
import dev.foundgine.server.graphql.schema.TypeRef;
import dev.foundgine.syntax.Names;
import graphql.language.Document;
import graphql.language.Field;
import graphql.language.FragmentDefinition;
import graphql.language.OperationDefinition;
import graphql.language.SelectionSet;
import graphql.language.VariableDefinition;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One operation of a valid document. It holds no caller and no value, so requests share it. */
public final class Operation {
  /** About what a syntax tree and its translation take in memory, for each of their nodes. */
  private static final int NODE_BYTES = 200;

  private record Plan(Map<String, @Nullable Object> conditions, List<Step> steps) {}

  private final Schemas schemas;
  private final OperationDefinition definition;
  private final Map<String, FragmentDefinition> fragments = new HashMap<>();
  private final List<String> conditions;
  private final int weight;
  private volatile @Nullable Plan latest;

  /**
   * Parses and validates {@code text}, which takes too long for an event loop.
   *
   * @param name which of the document's operations is meant
   * @param role only words the refusal, a {@link DocumentException} or a {@link Refusal}
   */
  public Operation(Schemas schemas, String text, @Nullable String name, Role role) {
    var document = Checks.parse(text, schemas.limits());
    for (var fragment : document.getDefinitionsOfType(FragmentDefinition.class)) {
      fragments.putIfAbsent(fragment.getName(), fragment);
    }
    var size = new DocumentSize(document, fragments, schemas.limits());
    Checks.validate(document, schemas, role);
    this.schemas = schemas;
    this.definition = choose(document, name);
    this.conditions = size.conditions();
    this.weight =
        (int) Math.min(Integer.MAX_VALUE, text.length() + (long) size.size() * NODE_BYTES);
  }

  public boolean isMutation() {
    return definition.getOperation() == OperationDefinition.Operation.MUTATION;
  }

  /** Roughly its bytes in memory. */
  public int weight() {
    return weight;
  }

  /** Checks a request's variables against their declarations, and supplies the defaults. */
  public Variables variables(Map<String, @Nullable Object> given) {
    var inputs = new Inputs(schemas.types());
    var values = new HashMap<String, @Nullable Object>();
    for (var variable : definition.getVariableDefinitions()) {
      var name = variable.getName();
      var type = TypeRef.of(variable.getType());
      var preset = variable.getDefaultValue();
      if (preset != null && !given.containsKey(name)) {
        values.put(name, inputs.coerce(Inputs.plain(preset, false), type, "$" + name));
      } else if (given.containsKey(name) || type instanceof TypeRef.Required) {
        values.put(name, inputs.coerce(given.get(name), type, "$" + name));
      }
    }
    return new Variables(values, schemas.limits());
  }

  /** The steps, if {@link #translate} last made them for the same outcome of the directives. */
  public @Nullable List<Step> translated(Variables variables) {
    var plan = latest;
    return plan != null && plan.conditions().equals(variables.only(conditions))
        ? plan.steps()
        : null;
  }

  /** A step for each root field. */
  public List<Step> translate(Variables variables) {
    var selections = new Selections(fragments, variables.only(conditions));
    var roots = selections.of(definition.getSelectionSet());
    if (roots.size() > schemas.limits().get(Limit.BATCH_STEPS)) {
      throw schemas
          .limits()
          .exceeded(Limit.BATCH_STEPS, "", "The operation has more root fields", "Split it.");
    }
    var steps =
        roots.entrySet().stream()
            .map(root -> step(root.getKey(), root.getValue(), selections))
            .toList();
    latest = new Plan(selections.conditions(), steps);
    return steps;
  }

  private Step step(String key, List<Field> nodes, Selections selections) {
    var types = schemas.types();
    var type = isMutation() ? types.mutation() : types.query();
    var first = nodes.getFirst();
    var root = new Response.Root(key, Stream.ofNullable(first.getSourceLocation()).toList());
    var field = type.field(first.getName());
    if (field != null) {
      return new Translator(types, selections).call(root, field, nodes);
    }
    return first.getName().equals(Translator.TYPE_NAME)
        ? new Step.TypeName(root, type.name())
        : introspection(root, nodes);
  }

  /** Introspection takes only text and flags, and a role's schema may lack any other type. */
  private Step introspection(Response.Root root, List<Field> nodes) {
    var variables =
        definition.getVariableDefinitions().stream()
            .filter(each -> Set.of("String", "Boolean").contains(TypeRef.of(each.getType()).name()))
            .toList();
    var document =
        Document.newDocument()
            .definition(
                OperationDefinition.newOperationDefinition()
                    .operation(OperationDefinition.Operation.QUERY)
                    .variableDefinitions(variables)
                    .selectionSet(SelectionSet.newSelectionSet(nodes).build())
                    .build());
    fragments.values().forEach(document::definition);
    return new Step.Introspection(
        root,
        document.build(),
        variables.stream().map(VariableDefinition::getName).collect(Collectors.toSet()));
  }

  private static OperationDefinition choose(Document document, @Nullable String name) {
    var operations = document.getDefinitionsOfType(OperationDefinition.class);
    var meant =
        operations.stream().filter(each -> name == null || name.equals(each.getName())).toList();
    if (meant.size() != 1) {
      var names = operations.stream().map(OperationDefinition::getName).filter(Objects::nonNull);
      throw Refusal.invalid(
          "unknown_operation",
          "operationName",
          name == null
              ? "The document has several operations, so the request needs an 'operationName'."
              : "The document has no operation " + Names.quote(name) + ".",
          Names.suggest(Objects.toString(name, ""), names.toList()));
    }
    return meant.getFirst();
  }
}
