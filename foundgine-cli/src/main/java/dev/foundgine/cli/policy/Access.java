package dev.foundgine.cli.policy;

import dev.foundgine.answer.Refusal;
import dev.foundgine.authorization.RoleView;
import dev.foundgine.authorization.WriteAuthorizer;
import dev.foundgine.graph.Effect.Operation;
import dev.foundgine.model.Actor;
import dev.foundgine.model.Capability;
import dev.foundgine.model.Declared;
import dev.foundgine.model.Entity;
import dev.foundgine.model.Formula;
import dev.foundgine.model.Grant;
import dev.foundgine.model.Member;
import dev.foundgine.model.Model;
import dev.foundgine.model.Role;
import dev.foundgine.model.WriteGrant;
import dev.foundgine.syntax.Json;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a model's roles may do with some of its entities, as plain JSON. Whether something is
 * allowed is asked of the code that authorizes requests; rules are shown as the model words them.
 */
public record Access(Model model, List<Entity> entities, List<Actor> actors) {

  /** {@code roles}, and then the roles that their commands run as. */
  public Map<String, Object> of(List<Role> roles) {
    var shown = new LinkedHashSet<>(roles);
    roles.stream().flatMap(this::commandsOf).map(this::roleOf).forEach(shown::add);
    var described = new LinkedHashMap<String, Object>();
    shown.forEach(role -> described.put(role.name(), role(role)));
    return Json.object("roles", described);
  }

  /** Whether the role can reach any of the entities, itself or through a command. */
  public boolean concerns(Role role) {
    return reaches(role) || commandsOf(role).findAny().isPresent() || !approves(role).isEmpty();
  }

  private boolean reaches(Role role) {
    return entities.stream()
        .anyMatch(each -> role.mayRead(each) || role.write(model, each).isPresent());
  }

  private Map<String, Object> role(Role role) {
    var view = new RoleView(model, role);
    var reached = new LinkedHashMap<String, Object>();
    for (var entity : entities) {
      var access = Json.object("read", read(view, entity), "write", write(role, entity));
      if (!access.isEmpty()) {
        reached.put(entity.name(), access);
      }
    }
    var commands = new LinkedHashMap<String, Object>();
    commandsOf(role)
        .forEach(each -> commands.put(each.name(), Map.of("runsAs", roleOf(each).name())));
    return present(
        "actors",
        actorsOf(role),
        "requires",
        new TreeSet<>(role.requires()),
        "explain",
        role.mayExplain() ? true : null,
        "capabilities",
        names(model.capabilities().all().stream().filter(role::mayCall)),
        "commands",
        commands,
        "approves",
        approves(role),
        "entities",
        reached);
  }

  private Map<String, Object> actorsOf(Role role) {
    var found = new LinkedHashMap<String, Object>();
    for (var actor : actors) {
      var caller = actor.caller();
      if (caller.role().equals(role.name())) {
        found.put(
            caller.id(),
            present(
                "tenant",
                caller.tenant(),
                "attributes",
                new TreeMap<>(caller.attributes()),
                "token",
                actor.tokenSha256() != null));
      }
    }
    return found;
  }

  private Stream<Capability.Command> commandsOf(Role role) {
    return model.capabilities().all().stream()
        .filter(role::mayCall)
        .flatMap(
            each ->
                each instanceof Capability.Command command ? Stream.of(command) : Stream.empty())
        .filter(command -> reaches(roleOf(command)));
  }

  private Role roleOf(Capability.Command command) {
    return model.roles().declared(command.role()).orElseThrow();
  }

  /** For each entity, the roles whose writes {@code approver} decides, and so sees. */
  private Map<String, List<String>> approves(Role approver) {
    var found = new LinkedHashMap<String, List<String>>();
    for (var entity : entities) {
      for (var writer : model.roles().all()) {
        writer
            .write(model, entity)
            .map(WriteGrant::approval)
            .filter(approval -> approvers(approval).contains(approver.name()))
            .ifPresent(
                approval ->
                    found
                        .computeIfAbsent(entity.name(), name -> new ArrayList<>())
                        .add(writer.name()));
      }
    }
    return found;
  }

  private List<String> approvers(WriteGrant.Approval approval) {
    return names(approval.by().stream().flatMap(name -> model.roles().declared(name).stream()))
        .stream()
        .sorted()
        .toList();
  }

  private @Nullable Map<String, Object> read(RoleView view, Entity entity) {
    if (!view.shows(entity)) {
      return null;
    }
    var role = view.role();
    var grant = role.grant(entity);
    var when = new LinkedHashMap<String, Object>();
    for (var member : entity.members().all()) {
      role.condition(entity, member).ifPresent(rule -> when.put(member.name(), rule.text()));
    }
    return present(
        "tenants", tenants(role, entity),
        "where", grant.map(Grant::where).map(Formula::text).orElse(null),
        "via", grant.map(Grant::via).map(Member::name).orElse(null),
        "fields", usable(view, entity, Member.Field.class),
        "when", when,
        "relationships", usable(view, entity, Member.Relationship.class),
        "predicates", usable(view, entity, Member.Predicate.class),
        "measures", usable(view, entity, Member.Measure.class),
        "rankings", usable(view, entity, Member.Ranking.class),
        "denied", names(entity.members().all().stream().filter(each -> !view.shows(entity, each))));
  }

  private static List<String> usable(RoleView view, Entity entity, Class<? extends Member> kind) {
    return names(entity.members(kind).stream().filter(member -> view.shows(entity, member)));
  }

  private @Nullable String tenants(Role role, Entity entity) {
    if (!model.hasTenants()) {
      return null;
    }
    return !entity.isTenanted() ? "shared" : role.allTenants() ? "all" : "own";
  }

  private @Nullable Map<String, Object> write(Role role, Entity entity) {
    var grant = role.write(model, entity).orElse(null);
    if (grant == null) {
      return null;
    }
    var approval = grant.approval();
    return present(
        "tenants",
        tenants(role, entity),
        "where",
        text(grant.where()),
        "create",
        fields(role, entity, Operation.CREATE, grant.create()),
        "update",
        fields(role, entity, Operation.UPDATE, grant.update()),
        "delete",
        allows(role, entity, Operation.DELETE, List.of()) ? true : null,
        "cascade",
        grant.cascade().stream()
            .map(path -> String.join(".", names(path.stream())))
            .sorted()
            .toList(),
        "approval",
        approval == null
            ? null
            : Json.object(
                "when", approval.when() == null ? "true" : text(approval.when()),
                "by", approvers(approval),
                "expires", approval.expires().toString()));
  }

  private @Nullable Map<String, Object> fields(
      Role role, Entity entity, Operation operation, WriteGrant.@Nullable Fields granted) {
    if (granted == null) {
      return null;
    }
    var given = new ArrayList<String>();
    var set = new LinkedHashMap<String, Object>();
    for (var field : entity.members(Member.Stored.class)) {
      if (allows(role, entity, operation, List.of(new WriteAuthorizer.Given(field, false)))) {
        given.add(field.name());
      }
      Optional.ofNullable(granted.set().get(field))
          .ifPresent(value -> set.put(field.name(), value.text()));
    }
    return Json.object("fields", given, "set", set.isEmpty() ? null : set);
  }

  private boolean allows(
      Role role, Entity entity, Operation operation, List<WriteAuthorizer.Given> given) {
    try {
      WriteAuthorizer.require(model, role, entity, operation, given);
      return true;
    } catch (Refusal denied) {
      return false;
    }
  }

  private static @Nullable String text(@Nullable Formula formula) {
    return formula == null ? null : formula.text();
  }

  private static List<String> names(Stream<? extends Declared> things) {
    return things.map(Declared::name).toList();
  }

  /** An object without its null and empty members. */
  private static Map<String, Object> present(@Nullable Object... namesAndValues) {
    var object = Json.object(namesAndValues);
    object
        .values()
        .removeIf(
            value ->
                (value instanceof Collection<?> items && items.isEmpty())
                    || (value instanceof Map<?, ?> members && members.isEmpty()));
    return object;
  }
}
