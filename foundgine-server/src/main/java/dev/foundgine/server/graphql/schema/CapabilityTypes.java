package dev.foundgine.server.graphql.schema;

import dev.foundgine.capability.Offer;
import dev.foundgine.model.Argument;
import dev.foundgine.model.Model;
import dev.foundgine.syntax.Names;
import java.util.ArrayList;
import java.util.List;

/** A root field for each named capability, and one for discovery, which every role has. */
record CapabilityTypes(Model model, Types types) {

  void define(List<Offer> offers) {
    for (var offer : offers) {
      var arguments = new TypeDef("", true, null);
      if (offer.writes()) {
        arguments.add(WriteTypes.safeguards(types));
      } else if (offer.arguments().stream().noneMatch(own -> own.name().equals("after"))) {
        arguments.add(ReadTypes.after(types));
      }
      arguments.add(inputs(Names.capitalize(Spelling.camelCase(offer.name())), offer.arguments()));
      var capability = model.capabilities().declared(offer.name()).orElseThrow();
      (offer.writes() ? types.mutation() : types.query())
          .add(
              FieldDef.of(
                      offer.name(),
                      types.ref(Scalar.JSON),
                      Use.CAPABILITY,
                      offer.name(),
                      offer.description())
                  .taking(List.copyOf(arguments.fields()))
                  .shownTo(view -> view.role().mayCall(capability)));
    }
    types
        .query()
        .add(
            FieldDef.of(
                    "capabilities",
                    types.ref(Scalar.JSON),
                    Use.DISCOVERY,
                    "",
                    "What this caller may ask for: an overview, or one entity in full.")
                .taking(List.of(FieldDef.value("entity", types.ref(Scalar.STRING), null))));
  }

  /** An argument may stand in a filter of its capability, so each is treated as one. */
  private List<FieldDef> inputs(String prefix, List<Argument> arguments) {
    var inputs = new ArrayList<FieldDef>();
    for (var argument : arguments) {
      var type = types.ref(argument.type());
      if (!argument.parts().isEmpty()) {
        var name = prefix + Names.capitalize(argument.name());
        var object = types.input(name, null).add(inputs(name, argument.parts())).ref();
        type = argument.type().array() ? object.list() : object;
      }
      inputs.add(
          FieldDef.filter(
              argument.name(),
              argument.optional() ? type : type.required(),
              Types.withValues(argument.description(), argument.vocabulary())));
    }
    return inputs;
  }
}
