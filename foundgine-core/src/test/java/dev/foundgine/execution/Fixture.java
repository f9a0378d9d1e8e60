package dev.foundgine.execution;

import dev.foundgine.authorization.Authorizer;
import dev.foundgine.authorization.RoleView;
import dev.foundgine.intent.IntentReader;
import dev.foundgine.model.Model;
import dev.foundgine.modelfile.ModelFile;
import dev.foundgine.plan.Plan;
import dev.foundgine.plan.Planner;
import dev.foundgine.resolution.Resolver;
import dev.foundgine.syntax.Json;
import java.util.Map;
import java.util.Set;

/** A model, and its reads as far as their plans. */
public final class Fixture {
  public static final String YAML =
      """
      version: 1
      entities:
        Shelf:
          table: shelves
          key: id
          tenant: library
          label: name
          fields: {library: text, id: int, name: text, floor: int}
          relationships: {books: {many: Book, join: {id: shelfId}}}
        Book:
          table: books
          key: id
          tenant: library
          fields:
            library: text
            id: int
            shelfId: int
            pages: int
            note: text
            cost: {type: decimal, sensitive: true}
            dearFloor: {type: int, is: "cost > 1 ? shelf.floor : 0"}
          relationships: {shelf: {one: Shelf, join: {shelfId: id}}}
      roles:
        visitor:
          read:
            Shelf: {fields: all, where: "floor == 1"}
            Book: {fields: [all, {note: {when: "pages > 9"}}], via: shelf}
        keeper: {unrestricted: true}
      actors:
        guest: {role: visitor, tenant: north}
      """;
  public static final Model MODEL = ModelFile.parse("test.yaml", YAML);

  private Fixture() {}

  public static Map<String, Object> intent(String json) {
    return Json.asObject(Json.parse(json.replace('`', '"')));
  }

  public static Plan plan(String intent) {
    var role = MODEL.roles().declared("visitor").orElseThrow();
    var graph =
        new Resolver(MODEL, new RoleView(MODEL, role))
            .resolve(IntentReader.read(intent(intent), Set.of()).shape().query());
    return Planner.plan(Authorizer.authorize(MODEL, role, Set.of(), graph, intent));
  }
}
