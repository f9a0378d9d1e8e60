package dev.foundgine.modelfile;

import dev.foundgine.model.Argument;
import dev.foundgine.model.Capability;
import dev.foundgine.model.Namespace;
import dev.foundgine.syntax.Json;
import dev.foundgine.syntax.Names;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads {@code capabilities}. */
record CapabilityReader(Faults faults) {
  private static final List<String> KEYS =
      List.of("description", "arguments", "intent", "command", "requires");
  private static final Pattern BLANK = Pattern.compile("\\$\\p{L}[\\p{L}\\p{M}\\d_]*");

  /** What every call may carry besides the capability's own arguments. */
  private static final Set<String> ENVELOPE = Set.of("actor", "claims", "dryrun", "explain");

  Namespace<Capability> capabilities(@Nullable Yaml declarations) {
    var capabilities = new ArrayList<Capability>();
    var taken = new HashSet<String>();
    for (var entry : faults.entries(declarations)) {
      if (!entry.key().matches("[A-Za-z][\\w-]{0,63}")
          || Names.normalize(entry.key()).startsWith("foundgine")
          || !taken.add(Names.normalize(entry.key()))) {
        faults.error(
            entry.at(),
            Names.quote(entry.key()) + " cannot name this capability's tool.",
            "Use a name of its own: up to 64 ASCII letters, digits, '_' and '-', not starting with 'foundgine'.");
      }
      capability(entry).ifPresentOrElse(capabilities::add, () -> faults.drop(entry.key()));
    }
    return new Namespace<>(capabilities);
  }

  private Optional<Capability> capability(Yaml.Entry entry) {
    var section = new Section(entry, null, KEYS, faults);
    var command = section.get("command");
    if (command != null) {
      if (section.get("intent") != null || section.get("arguments") != null) {
        faults.error(
            entry.at(),
            "A command has its arguments and its work in Java.",
            "Remove 'intent' and 'arguments', or 'command'.");
      }
      var role =
          new Section(
                  new Yaml.Entry("command", command.at(), command), null, List.of("role"), faults)
              .required("role", "order-desk");
      return faults
          .text(role, "a role")
          .map(name -> new Capability.Command(section.declaration(), name, section.requires()));
    }
    var arguments = new ArrayList<Argument>();
    var taken = new HashMap<String, Yaml.Entry>();
    for (var argument : faults.entries(section.get("arguments"))) {
      if (ENVELOPE.contains(Names.normalize(argument.key()))) {
        faults.error(
            argument.at(),
            Names.quote(argument.key()) + " already has a meaning in every call.",
            "Choose another name.");
      }
      EntityDraft.isFreeName(argument, taken, faults);
      new MemberReader(faults)
          .argument(argument)
          .ifPresentOrElse(arguments::add, () -> faults.drop(argument.key()));
    }
    var intent = section.required("intent", "{resource: order, where: {id: $id}}");
    if (!(intent instanceof Yaml.Mapping)) {
      faults.expected(intent, "an intent");
      return Optional.empty();
    }
    var used = new HashSet<String>();
    var json =
        Json.asObject(
            new JsonOfYaml(faults, scalar -> blank(scalar, arguments, used)).json(intent));
    arguments.stream()
        .filter(
            argument ->
                !used.contains(argument.name()) && !argument.name().equals("idempotencyKey"))
        .forEach(
            argument ->
                faults.error(
                    entry.at(),
                    "The intent does not use the argument " + Names.quote(argument.name()) + ".",
                    "Write $" + argument.name() + " where its value belongs, or remove it."));
    return Optional.of(
        new Capability.Template(
            section.declaration(), List.copyOf(arguments), json, section.requires()));
  }

  /** A blank, with its argument's own spelling, which joins those {@code used}. */
  private Optional<String> blank(Yaml.Scalar scalar, List<Argument> arguments, Set<String> used) {
    var text = scalar.text();
    if (!BLANK.matcher(text).matches()) {
      return Optional.empty();
    }
    var names = arguments.stream().map(Argument::name).toList();
    var name =
        names.stream()
            .filter(each -> Names.normalize(each).equals(Names.normalize(text.substring(1))))
            .findFirst();
    name.ifPresentOrElse(
        used::add,
        () -> faults.unknown(scalar.at(), "There is no argument", text.substring(1), names));
    return name.map(known -> "$" + known);
  }
}
