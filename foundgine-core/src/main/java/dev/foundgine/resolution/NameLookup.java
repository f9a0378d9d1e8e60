package dev.foundgine.resolution;

import dev.foundgine.answer.Problem;
import dev.foundgine.answer.Refusal;
import dev.foundgine.answer.Status;
import dev.foundgine.model.Declared;
import dev.foundgine.model.Entity;
import dev.foundgine.model.Member;
import dev.foundgine.model.Model;
import dev.foundgine.model.Namespace;
import dev.foundgine.syntax.Json;
import dev.foundgine.syntax.Names;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** Finds what a name means. Its hints and questions hold only what the role may see. */
public record NameLookup(Model model, Visibility visibility) {

  public Entity entity(String name, String path) {
    return meaning(model.entities(), visibility::shows, name, path)
        .orElseThrow(
            () ->
                Refusal.invalid(
                    "unknown_resource",
                    path,
                    "There is no resource " + Names.quote(name) + ".",
                    Names.suggest(name, entityNames())));
  }

  List<String> entityNames() {
    return model.entities().all().stream()
        .filter(visibility::shows)
        .map(entity -> Names.decapitalize(entity.name()))
        .toList();
  }

  Member member(Entity entity, String name, String path) {
    return member(entity, name, path, Member.class, "field");
  }

  /**
   * The member of one kind.
   *
   * @param noun what a message calls that kind
   */
  public <M extends Member> M member(
      Entity entity, String name, String path, Class<M> kind, String noun) {
    Predicate<Member> shown = member -> kind.isInstance(member) && visibility.shows(entity, member);
    return meaning(entity.members(), shown, name, path)
        .filter(kind::isInstance)
        .map(kind::cast)
        .orElseThrow(
            () ->
                Refusal.invalid(
                    "unknown_" + noun,
                    path,
                    entity.name() + " has no " + noun + " " + Names.quote(name) + ".",
                    Names.suggest(
                        name,
                        entity.members().all().stream().filter(shown).map(Member::name).toList())));
  }

  /** Whether {@code names} lead from {@code entity}, through relationships, to some member. */
  boolean isPath(Entity entity, List<String> names) {
    var meanings = entity.members().meanings(names.getFirst());
    if (names.size() == 1 || meanings.isEmpty()) {
      return !meanings.isEmpty();
    }
    return meanings.getFirst() instanceof Member.Relationship relationship
        && isPath(model.target(entity, relationship), names.subList(1, names.size()));
  }

  private static <T extends Declared> Optional<T> meaning(
      Namespace<T> scope, Predicate<T> shown, String name, String path) {
    var meanings = scope.meanings(name);
    if (meanings.size() < 2) {
      return meanings.stream().findFirst();
    }
    var offered = meanings.stream().filter(shown).toList();
    if (offered.size() < 2) {
      return Optional.of(offered.isEmpty() ? meanings.getFirst() : offered.getFirst());
    }
    var names = offered.stream().map(Declared::name).toList();
    var message = Names.quote(name) + " could mean any of: " + Names.list(names) + ".";
    throw Refusal.detailed(
        Status.CLARIFICATION_NEEDED,
        new Problem("ambiguous_name", path, message, "Use the declared name."),
        Json.object(
            "reason",
            "ambiguous_name",
            "path",
            path,
            "message",
            message,
            "candidates",
            offered.stream()
                .map(
                    each ->
                        Json.object(
                            "name", each.name(), "description", each.declaration().description()))
                .toList(),
            "suggestedRefinements",
            names.stream().map(each -> "Say " + Names.quote(each) + " instead.").toList()));
  }
}
