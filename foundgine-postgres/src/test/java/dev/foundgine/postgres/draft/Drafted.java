package dev.foundgine.postgres.draft;

import static org.assertj.core.api.Assertions.assertThat;

import dev.foundgine.model.Entity;
import dev.foundgine.model.Fault;
import dev.foundgine.model.Member;
import dev.foundgine.model.Model;
import dev.foundgine.modelfile.ModelFile;
import dev.foundgine.postgres.catalog.Catalog;
import dev.foundgine.postgres.catalog.Catalogs;
import dev.foundgine.postgres.catalog.ModelCheck;
import java.util.List;
import java.util.stream.Collectors;

/** A draft that has passed every check unedited, and the model that it reads as. */
record Drafted(Draft draft, Model model) {

  static Drafted from(String script) {
    return from(Catalogs.after(script), null);
  }

  static Drafted from(Catalog catalog, String tenantColumn, String... schemas) {
    return checked(Draft.of(catalog, List.of(schemas), tenantColumn), catalog);
  }

  static Drafted guessing(Catalog catalog, String tenantColumn) {
    return checked(Draft.of(catalog, List.of(), tenantColumn, true), catalog);
  }

  private static Drafted checked(Draft draft, Catalog catalog) {
    var checked = ModelFile.check("draft.yaml", draft.text());
    assertThat(checked.faults()).as(draft.text()).isEmpty();
    assertThat(ModelCheck.faults(checked.model(), catalog)).noneMatch(Fault::isError);
    assertThat(JsonSchemaTest.violations(draft.text())).isEmpty();
    return new Drafted(draft, checked.model());
  }

  Entity entity(String name) {
    return model.entities().declared(name).orElseThrow();
  }

  /** Each as "name column". */
  List<String> fields(String entity) {
    return entity(entity).members(Member.Stored.class).stream()
        .map(field -> field.name() + " " + field.column())
        .toList();
  }

  /** Each as "name one Target mine=theirs" or "name through first.second". */
  List<String> relationships(String entity) {
    return entity(entity).members(Member.Relationship.class).stream()
        .map(relationship -> relationship.name() + " " + describe(relationship))
        .toList();
  }

  private static String describe(Member.Relationship relationship) {
    return switch (relationship) {
      case Member.Through through -> "through " + String.join(".", through.path());
      case Member.Join join ->
          join.on().stream()
              .map(pair -> pair.mine() + "=" + pair.theirs())
              .collect(
                  Collectors.joining(
                      ",", (join.many() ? "many " : "one ") + join.target() + " ", ""));
    };
  }
}
