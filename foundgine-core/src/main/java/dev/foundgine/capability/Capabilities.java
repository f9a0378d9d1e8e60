package dev.foundgine.capability;

import dev.foundgine.answer.Refusal;
import dev.foundgine.client.Records;
import dev.foundgine.command.Command;
import dev.foundgine.execution.Call;
import dev.foundgine.model.Argument;
import dev.foundgine.model.Capability;
import dev.foundgine.model.Fault;
import dev.foundgine.model.Member;
import dev.foundgine.model.Model;
import dev.foundgine.model.ModelException;
import dev.foundgine.model.Role;
import dev.foundgine.model.Type;
import dev.foundgine.syntax.Json;
import dev.foundgine.syntax.Names;
import dev.foundgine.write.Unit;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A model's named capabilities, with the commands that implement those which are in Java. */
public final class Capabilities {
  private static final Argument AFTER =
      new Argument("after", Type.TEXT, true, null, Member.Vocabulary.NONE, List.of());

  /** What a call comes to. */
  public sealed interface Invocation {}

  public record Reading(Map<String, @Nullable Object> intent) implements Invocation {}

  /** {@code request} is the call as it goes on record. */
  public record Writing(
      Map<String, ? extends @Nullable Object> request, Role role, Function<Unit, Object> work)
      implements Invocation {}

  private final Model model;
  private final Map<Capability, Offer> offers = new LinkedHashMap<>();
  private final Map<String, Command<?>> commands = new HashMap<>();

  /**
   * Pairs the model's commands with their code.
   *
   * @throws ModelException if one has none
   */
  public Capabilities(Model model, List<Command<?>> supplied) {
    this.model = model;
    supplied.forEach(command -> commands.put(command.name(), command));
    var faults = missing(model, supplied);
    if (!faults.isEmpty()) {
      throw new ModelException(faults);
    }
    for (var capability : model.capabilities().all()) {
      if (capability instanceof Capability.Template template) {
        offer(template, template.arguments(), Templates.writes(template));
      } else {
        var command = Objects.requireNonNull(commands.get(capability.name()));
        offer(capability, Records.arguments(command.arguments()), true);
      }
    }
  }

  /** A fault for each of the model's commands that is not among those {@code supplied}. */
  public static List<Fault> missing(Model model, List<Command<?>> supplied) {
    var names = supplied.stream().map(Command::name).toList();
    return model.capabilities().all().stream()
        .filter(each -> each instanceof Capability.Command && !names.contains(each.name()))
        .map(
            command ->
                Fault.error(
                    command.at(),
                    "No plugin supplies the command " + Names.quote(command.name()) + ".",
                    "Name the folder of its jar with --plugins, or remove it from the model."))
        .toList();
  }

  private void offer(Capability capability, List<Argument> arguments, boolean writes) {
    var own =
        arguments.stream()
            .filter(argument -> !argument.name().equalsIgnoreCase("idempotencyKey"))
            .toList();
    offers.put(
        capability,
        new Offer(
            capability.name(),
            capability.declaration().description(),
            own,
            writes,
            capability.requires()));
  }

  public List<Offer> offeredTo(Role role) {
    return offers.entrySet().stream()
        .filter(each -> role.mayCall(each.getKey()))
        .map(Map.Entry::getValue)
        .toList();
  }

  /**
   * The capability that {@code role} calls by {@code name}.
   *
   * @throws Refusal if there is none, or it is not the role's
   */
  public Offer find(Role role, String name) {
    var known = offeredTo(role).stream().map(Offer::name).toList();
    var capability =
        model
            .capabilities()
            .declared(name)
            .orElseThrow(
                () ->
                    Refusal.invalid(
                        "unknown_capability",
                        "",
                        "There is no capability " + Names.quote(name) + ".",
                        Names.suggest(name, known)));
    if (!role.mayCall(capability)) {
      throw Refusal.denied(
          "capability_denied",
          "",
          "This role may not call " + capability.name() + ".",
          "The capabilities list what it may do.");
    }
    return Objects.requireNonNull(offers.get(capability));
  }

  public Invocation invocation(
      Call call, Offer offer, Map<String, ? extends @Nullable Object> given) {
    boolean paged =
        !offer.writes()
            && offer.arguments().stream()
                .noneMatch(argument -> argument.name().equals(AFTER.name()));
    var declared =
        paged
            ? Stream.concat(offer.arguments().stream(), Stream.of(AFTER)).toList()
            : offer.arguments();
    var arguments = new CallArguments(model).check(declared, given, "");
    var request = Json.object("capability", offer.name(), "arguments", arguments);
    return switch (model.capabilities().declared(offer.name()).orElseThrow()) {
      case Capability.Template template -> {
        var intent = Templates.fill(template, arguments);
        if (paged) {
          intent.put("after", arguments.get("after"));
        }
        yield offer.writes()
            ? new Writing(request, call.role(), unit -> unit.write(call.role(), intent))
            : new Reading(intent);
      }
      case Capability.Command declaration -> {
        var role = model.roles().declared(declaration.role()).orElseThrow();
        yield new Writing(
            request,
            role,
            work(Objects.requireNonNull(commands.get(offer.name())), arguments, call, role));
      }
    };
  }

  private <A extends Record> Function<Unit, Object> work(
      Command<A> command, Map<String, Object> given, Call call, Role role) {
    var arguments = Records.read(given, command.arguments());
    return unit -> {
      var data =
          Records.plain(
              command.run(arguments, new CommandWork(unit, call, role, model.timeZone())));
      return data instanceof List ? data : Stream.ofNullable(data).toList();
    };
  }
}
