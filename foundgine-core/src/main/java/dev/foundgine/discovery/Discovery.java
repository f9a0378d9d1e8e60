package dev.foundgine.discovery;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.foundgine.answer.Answer;
import dev.foundgine.answer.Refusal;
import dev.foundgine.answer.Status;
import dev.foundgine.authorization.RoleView;
import dev.foundgine.model.Capability;
import dev.foundgine.model.Entity;
import dev.foundgine.model.Member;
import dev.foundgine.model.Model;
import dev.foundgine.resolution.Functions;
import dev.foundgine.resolution.NameLookup;
import dev.foundgine.syntax.Json;
import dev.foundgine.syntax.Names;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What one role may ask for. It is advice to the caller, and never a credential. */
public final class Discovery {
  /** An overview gives as much about each entity as fits in this many bytes. */
  private static final int OVERVIEW_BYTES = 10_000;

  private static final Set<String> WRITES = Set.of("create", "update", "delete");

  private enum Detail {
    MEMBERS,
    DESCRIPTION,
    NAME,
    /** Leaves an entity's writes to its own page, so that more entities fit. */
    NAME_WITHOUT_WRITES
  }

  private final Model model;
  private final RoleView view;
  private final List<Entity> readable;

  /** Today's, whole and as cut for MCP. Writing one walks every field of the model. */
  private final Cache<List<Object>, Answer> overviews =
      Caffeine.newBuilder().executor(Runnable::run).maximumSize(4).build();

  public Discovery(Model model, RoleView view) {
    this.model = model;
    this.view = view;
    this.readable = model.entities().all().stream().filter(this::isUsable).toList();
  }

  public List<String> capabilities() {
    return capabilities(readable);
  }

  /**
   * Every entity in brief; past {@code mostCharacters}, the best connected and a count of the rest.
   */
  public Answer overview(LocalDate today, int mostCharacters) {
    return overviews.get(List.of(today, mostCharacters), asked -> fitting(today, mostCharacters));
  }

  private Answer fitting(LocalDate today, int mostCharacters) {
    for (var detail : List.of(Detail.MEMBERS, Detail.DESCRIPTION)) {
      // An entry is never shorter than this, so a large model is not described only to be dropped.
      if (readable.size() * 40L < OVERVIEW_BYTES) {
        var answer = overview(readable, detail, today);
        if (answer.json().length <= Math.min(OVERVIEW_BYTES, mostCharacters)) {
          return answer;
        }
      }
    }
    var listed = readable;
    var answer = overview(listed, Detail.NAME, today);
    if (answer.json().length > mostCharacters) {
      answer = overview(listed, Detail.NAME_WITHOUT_WRITES, today);
    }
    while (answer.json().length > mostCharacters && listed.size() > 1) {
      listed = bestConnected(listed, listed.size() * 9 / 10);
      answer = overview(listed, Detail.NAME_WITHOUT_WRITES, today);
    }
    return answer;
  }

  /** In their order. An entity's page names its neighbours, so these lead to most of the rest. */
  private List<Entity> bestConnected(List<Entity> entities, int count) {
    var kept =
        entities.stream()
            .sorted(Comparator.comparingInt(this::connections).reversed())
            .limit(count)
            .collect(Collectors.toSet());
    return entities.stream().filter(kept::contains).toList();
  }

  /** Only those that the role can follow, or the choice would tell of the others. */
  private int connections(Entity entity) {
    return new EntityGuide(model, view, entity).usable(Member.Relationship.class).size();
  }

  /** One entity in full, with examples. */
  public Answer entity(String name, LocalDate today) {
    var entity = new NameLookup(model, view).entity(name, "entity");
    if (!isUsable(entity)) {
      throw Refusal.denied(
          "resource_denied",
          "entity",
          "This role may not read " + entity.name() + ".",
          "Ask without 'entity' for what it may read.");
    }
    return Answer.of(
        Status.OK,
        Json.object(
            "capabilities", capabilities(List.of(entity)),
            "entities", List.of(new EntityGuide(model, view, entity).describe()),
            "examples",
                view.shows(entity) ? new Examples(model, view, entity).intents() : List.of(),
            "functions", Functions.usages(),
            "today", today));
  }

  private Answer overview(List<Entity> entities, Detail detail, LocalDate today) {
    int omitted = readable.size() - entities.size();
    var named =
        model.capabilities().all().stream().filter(view.role()::mayCall).map(Capability::name);
    boolean writes = detail != Detail.NAME_WITHOUT_WRITES;
    var open = capabilities(entities).stream().filter(each -> writes || each.endsWith(".query"));
    var required = view.role().requires();
    return Answer.of(
        Status.OK,
        Json.object(
            "capabilities",
            Stream.concat(open, named).toList(),
            "requiredClaims",
            required.isEmpty() ? null : new TreeSet<>(required),
            "entities",
            entities.stream().map(entity -> brief(entity, detail)).toList(),
            "entitiesNotListed",
            omitted == 0 ? null : omitted,
            "today",
            today,
            "next",
            "Ask for one 'entity' to get its types, values, meanings, writes and example intents."
                + (omitted == 0
                    ? ""
                    : " That also works for one that is not listed, such as a relationship's target.")));
  }

  private Map<String, Object> brief(Entity entity, Detail detail) {
    var brief =
        Json.object(
            "name",
            entity.name(),
            "description",
            detail.compareTo(Detail.NAME) >= 0 ? null : entity.declaration().description());
    if (detail == Detail.MEMBERS) {
      brief.putAll(new EntityGuide(model, view, entity).memberNames());
    }
    return brief;
  }

  private List<String> capabilities(List<Entity> entities) {
    var capabilities = new ArrayList<String>();
    for (var entity : entities) {
      var name = Names.decapitalize(entity.name()) + ".";
      if (view.shows(entity)) {
        capabilities.add(name + "query");
      }
      new EntityGuide(model, view, entity)
          .writes().keySet().stream()
              .filter(WRITES::contains)
              .forEach(operation -> capabilities.add(name + operation));
    }
    return capabilities;
  }

  private boolean isUsable(Entity entity) {
    return view.shows(entity) || view.role().write(model, entity).isPresent();
  }
}
