package dev.foundgine.server.graphql.document;

import graphql.language.BooleanValue;
import graphql.language.DirectivesContainer;
import graphql.language.Field;
import graphql.language.FragmentDefinition;
import graphql.language.FragmentSpread;
import graphql.language.InlineFragment;
import graphql.language.SelectionSet;
import graphql.language.VariableReference;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Finds the fields that a selection set comes to. A schema has only object types, so in a valid
 * document every fragment applies.
 *
 * @param conditions the values of the variables that directives read
 */
record Selections(
    Map<String, FragmentDefinition> fragments, Map<String, @Nullable Object> conditions) {

  /** The fields by their keys in the response, in order. Those of one key differ only below. */
  Map<String, List<Field>> of(SelectionSet selections) {
    var fields = new LinkedHashMap<String, List<Field>>();
    collect(selections, fields);
    return fields;
  }

  Map<String, List<Field>> below(List<Field> parents) {
    var fields = new LinkedHashMap<String, List<Field>>();
    parents.forEach(parent -> collect(Objects.requireNonNull(parent.getSelectionSet()), fields));
    return fields;
  }

  private void collect(SelectionSet selections, Map<String, List<Field>> fields) {
    for (var selection : selections.getSelections()) {
      var directed = (DirectivesContainer<?>) selection;
      if (says(directed, "skip", true) || says(directed, "include", false)) {
        continue;
      }
      switch (selection) {
        case Field field ->
            fields.computeIfAbsent(field.getResultKey(), key -> new ArrayList<>()).add(field);
        case FragmentSpread spread ->
            collect(
                Objects.requireNonNull(fragments.get(spread.getName())).getSelectionSet(), fields);
        default -> collect(((InlineFragment) selection).getSelectionSet(), fields);
      }
    }
  }

  private boolean says(DirectivesContainer<?> selection, String directive, boolean value) {
    for (var each : selection.getDirectives(directive)) {
      var condition = Objects.requireNonNull(each.getArgument("if")).getValue();
      if (!(condition instanceof VariableReference variable)) {
        return ((BooleanValue) condition).isValue() == value;
      }
      if (!(conditions.get(variable.getName()) instanceof Boolean given)) {
        throw Inputs.bad("$" + variable.getName(), "needs a value");
      }
      return given == value;
    }
    return false;
  }
}
