package dev.foundgine.modelfile;

import dev.foundgine.answer.Refusal;
import dev.foundgine.answer.Status;
import dev.foundgine.authorization.Authorizer;
import dev.foundgine.authorization.RoleView;
import dev.foundgine.capability.Templates;
import dev.foundgine.intent.IntentReader;
import dev.foundgine.model.Capability;
import dev.foundgine.model.Declaration;
import dev.foundgine.model.Location;
import dev.foundgine.model.Model;
import dev.foundgine.model.Role;
import dev.foundgine.resolution.Resolver;
import dev.foundgine.syntax.Names;
import dev.foundgine.write.Unit;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Puts each template, with sample arguments, to every role that is given it by name. */
record TemplateCheck(Model model, Faults faults) {
  /** Where an argument would be read as names or an expression, rather than as a value. */
  private static final Set<String> NOT_VALUES =
      Set.of(
          "operation",
          "resource",
          "rootentity",
          "select",
          "orderby",
          "groupby",
          "aggregate",
          "window",
          "recurse",
          "expr",
          "on");

  void run() {
    var anyone =
        new Role(
            new Declaration("", List.of(), null, new Location("", 0)),
            Map.of(),
            Map.of(),
            Set.of(),
            Set.of(),
            Set.of(Role.Trait.UNRESTRICTED, Role.Trait.ALL_TENANTS));
    for (var capability : model.capabilities().all()) {
      if (capability instanceof Capability.Template template
          && hasOnlyValueBlanks(template, template.intent(), false, false)
          && passes(template, anyone, "The intent of ")) {
        model.roles().all().stream()
            .filter(role -> !role.unrestricted() && role.mayCall(template))
            .forEach(
                role ->
                    passes(
                        template,
                        role,
                        Names.quote(role.name())
                            + " is given a capability that it could not use, "));
      }
    }
  }

  private boolean hasOnlyValueBlanks(
      Capability.Template template, @Nullable Object node, boolean naming, boolean amongFields) {
    return switch (node) {
      case String blank
          when naming
              && template.arguments().stream()
                  .anyMatch(argument -> blank.equals("$" + argument.name())) -> {
        faults.error(
            template.at(),
            "In "
                + Names.quote(template.name())
                + ", "
                + blank
                + " stands where a name or an expression belongs.",
            "Use an argument only as a value.");
        yield false;
      }
      case List<?> items ->
          items.stream().allMatch(item -> hasOnlyValueBlanks(template, item, naming, amongFields));
      case Map<?, ?> members ->
          members.entrySet().stream()
              .allMatch(
                  member -> {
                    var key = Names.normalize(member.getKey().toString());
                    boolean values =
                        amongFields
                            || Set.of("where", "having", "values", "set", "limit").contains(key);
                    return hasOnlyValueBlanks(
                        template,
                        member.getValue(),
                        values ? key.equals("expr") : naming || NOT_VALUES.contains(key),
                        values);
                  });
      case null, default -> true;
    };
  }

  private boolean passes(Capability.Template template, Role role, String complaint) {
    var intent = Templates.sample(template);
    var view = new RoleView(model, role);
    try {
      if (Templates.writes(template)) {
        Unit.check(model, view, intent);
      } else {
        var shape = IntentReader.read(intent, IntentReader.predicateWords(model)).shape();
        Authorizer.authorize(
            model, role, Set.of(), new Resolver(model, view).resolve(shape.query()), "");
      }
      return true;
    } catch (Refusal refusal) {
      var problem = refusal.problem();
      if (problem.code().equals("bad_value")) {
        return true; // The sample's fault: only a call has real values.
      }
      var place = problem.path().isEmpty() ? "" : ", at " + problem.path();
      faults.error(
          template.at(),
          complaint + Names.quote(template.name()) + place + ": " + problem.message(),
          refusal.status() == Status.DENIED
              ? "Grant what it needs."
              : Objects.requireNonNullElse(problem.hint(), "Correct it."));
      return false;
    }
  }
}
