package dev.foundgine.server.graphql.document;

import dev.foundgine.answer.Refusal;
import dev.foundgine.model.Limit;
import dev.foundgine.model.Limits;
import dev.foundgine.syntax.Json;
import graphql.language.Directive;
import graphql.language.Document;
import graphql.language.Field;
import graphql.language.FragmentDefinition;
import graphql.language.FragmentSpread;
import graphql.language.IntValue;
import graphql.language.Node;
import graphql.language.OperationDefinition;
import graphql.language.Selection;
import graphql.language.StringValue;
import graphql.language.VariableReference;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Measures a document with its fragments written out, and gives up at the first limit that it
 * passes. This comes before validation, whose cost grows with that size.
 */
final class DocumentSize {
  private static final int MOST_SELECTIONS = 5_000;

  /** Introspection and totals nest fields that follow no relationship. The engine counts those. */
  private static final int SPARE_DEPTH = 16;

  private final Limits limits;
  private final Map<String, FragmentDefinition> fragments;
  private final Set<String> open = new HashSet<>();
  private final Set<FragmentDefinition> used = new HashSet<>();
  private final Set<String> conditions = new LinkedHashSet<>();
  private int selections;
  private int size;

  /** Throws a {@link Refusal} if {@code document} is too large. */
  DocumentSize(Document document, Map<String, FragmentDefinition> fragments, Limits limits) {
    this.limits = limits;
    this.fragments = fragments;
    document.getDefinitionsOfType(OperationDefinition.class).forEach(each -> visit(each, 0, 0));
    for (var fragment : document.getDefinitionsOfType(FragmentDefinition.class)) {
      if (!used.contains(fragment)) {
        visit(fragment, 0, 0);
      }
    }
  }

  /** Its nodes, and the characters of their names and values. */
  int size() {
    return size;
  }

  /** The variables that directives read, on which the selected fields depend. */
  List<String> conditions() {
    return List.copyOf(conditions);
  }

  private void visit(Node<?> node, int fields, int nesting) {
    size += 1 + characters(node);
    if (size > limits.get(Limit.REQUEST_BYTES)) {
      throw Variables.tooLarge(limits);
    }
    if (node instanceof Selection && ++selections > MOST_SELECTIONS) {
      throw Refusal.limit(
          "selections",
          "",
          "With its fragments written out, the document has more than "
              + MOST_SELECTIONS
              + " fields and fragments.",
          "Split it.");
    }
    if (fields - SPARE_DEPTH > limits.get(Limit.DEPTH) || nesting > Json.MAX_NESTING) {
      throw tooDeep(limits);
    }
    if (node instanceof Directive directive) {
      for (var argument : directive.getArguments()) {
        if (argument.getName().equals("if")
            && argument.getValue() instanceof VariableReference variable) {
          conditions.add(variable.getName());
        }
      }
    }
    // A fragment that is unknown, or that spreads itself, is for validation to report.
    if (node instanceof FragmentSpread spread) {
      var fragment = fragments.get(spread.getName());
      if (fragment != null && open.add(spread.getName())) {
        used.add(fragment);
        visit(fragment, fields, nesting + 1);
        open.remove(spread.getName());
      }
    }
    for (Node<?> child : node.getChildren()) {
      visit(child, child instanceof Field ? fields + 1 : fields, nesting + 1);
    }
  }

  private static int characters(Node<?> node) {
    return switch (node) {
      case Field field -> field.getResultKey().length();
      case StringValue text -> String.valueOf(text.getValue()).length();
      case IntValue whole -> whole.getValue().bitLength() / 4;
      default -> 0;
    };
  }

  static Refusal tooDeep(Limits limits) {
    return limits.exceeded(
        Limit.DEPTH,
        "",
        "The document nests more deeply",
        "Start from a root field that is nearer.");
  }
}
