package dev.foundgine.modelfile;

import dev.foundgine.model.Argument;
import dev.foundgine.model.Capability;
import dev.foundgine.model.Namespace;
import dev.foundgine.syntax.Json;
import dev.foundgine.syntax.Names;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads {@code capabilities}. */
record CapabilityReader(Faults faults) {
  private static final List<String> KEYS =
      List.of("description", "arguments", "intent", "command", "requires");
  private static final Pattern JSON_NUMBER = Pattern.compile("-?(0|[1-9]\\d*)(\\.\\d+)?");
  private static final int MOST_NODES = 10_000;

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
    var template = new Template(arguments);
    var json = Json.asObject(template.json(intent));
    arguments.stream()
        .filter(
            argument ->
                !template.used.contains(argument.name())
                    && !argument.name().equals("idempotencyKey"))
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

  /** Turns an intent's YAML into JSON, and checks its blanks. */
  private final class Template {
    private final List<Argument> arguments;
    private final Set<String> used = new HashSet<>();
    private int nodes;

    Template(List<Argument> arguments) {
      this.arguments = arguments;
    }

    @Nullable Object json(Yaml node) {
      if (++nodes > MOST_NODES) {
        faults.error(
            node.at(), "The intent has more than " + MOST_NODES + " parts.", "Make it smaller.");
        return null;
      }
      return switch (node) {
        case Yaml.Broken broken -> null;
        case Yaml.Sequence list -> list.items().stream().map(this::json).toList();
        case Yaml.Mapping mapping -> {
          var members = new LinkedHashMap<String, @Nullable Object>();
          mapping.entries().forEach(member -> members.put(member.key(), json(member.value())));
          yield members;
        }
        case Yaml.Scalar scalar -> scalar(scalar);
      };
    }

    private @Nullable Object scalar(Yaml.Scalar scalar) {
      var text = scalar.text();
      if (text.matches("\\$\\p{L}[\\p{L}\\p{M}\\d_]*")) {
        var names = arguments.stream().map(Argument::name).toList();
        var name =
            names.stream()
                .filter(each -> Names.normalize(each).equals(Names.normalize(text.substring(1))))
                .findFirst();
        name.ifPresentOrElse(
            used::add,
            () -> faults.unknown(scalar.at(), "There is no argument", text.substring(1), names));
        return name.map(known -> "$" + known).orElse(text);
      }
      if (scalar.empty()) {
        return null;
      }
      if (scalar.plain() && (text.equals("true") || text.equals("false"))) {
        return Boolean.valueOf(text);
      }
      return scalar.plain() && JSON_NUMBER.matcher(text).matches() ? new BigDecimal(text) : text;
    }
  }
}
