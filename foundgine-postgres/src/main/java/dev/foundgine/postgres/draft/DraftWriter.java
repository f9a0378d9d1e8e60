package dev.foundgine.postgres.draft;

import dev.foundgine.modelfile.edit.YamlText;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Lays a draft out as YAML, with comments that say what to do with it. */
final class DraftWriter {
  private static final int WIDTH = 100;
  private static final String HEAD =
      """
      # yaml-language-server: $schema=%s
      #
      # What callers may know of the database, and who may read what. This is a draft to edit:
      #   1. Delete the entities and fields that no caller should see.
      #   2. Check each `label` and `sensitive`. They are guesses from the columns' names.
      #   3. Add what the database cannot say. An entity takes, for example:
      #        description: A company that we buy from.
      #        aliases: [vendor, seller]
      #        predicates: {overdue: "paidOn == null && dueOn < today()"}
      #        measures: {revenue: "sum(price * quantity)"}
      #        rankings: {top: {by: revenue desc}}
      # `foundgine check` lists every fault after an edit.

      version: 1
      timeZone: UTC  # where today() is, such as Europe/Paris

      entities:
      """;
  private static final String ROLES =
      """

      # Nothing is allowed unless it is granted here. `all` is every field that is not sensitive.
      # A grant can also be narrower: {fields: [id, name], where: "region == caller.region"}
      roles:
        %s:
          read:
      """;

  private final StringBuilder text = new StringBuilder();
  private final boolean tenanted;

  DraftWriter(boolean tenanted) {
    this.tenanted = tenanted;
  }

  String write(List<Sketch> sketches, List<String> skipped) {
    text.append(HEAD.formatted(Draft.SCHEMA_FILE));
    for (var sketch : sketches) {
      text.append(sketch == sketches.getFirst() ? "" : "\n");
      entity(sketch);
    }
    if (!skipped.isEmpty()) {
      text.append("\n# Left out:\n");
      skipped.forEach(reason -> line(0, "#   " + reason));
    }
    text.append(ROLES.formatted(Draft.ROLE));
    sketches.forEach(sketch -> entry(3, sketch.name, "all", ""));
    text.append("\n# `foundgine token` adds an actor here, and prints its token.\nactors: {}\n");
    return text.toString();
  }

  private void entity(Sketch sketch) {
    var table = sketch.table;
    line(1, YamlText.of(sketch.name) + ":");
    entry(
        2,
        "table",
        table,
        switch (table.kind()) {
          case TABLE -> "";
          case PARTITIONED_TABLE -> "with all its partitions";
          case VIEW -> "a view";
          case MATERIALIZED_VIEW -> "a materialized view";
          case FOREIGN_TABLE -> "a foreign table";
        });
    entry(2, "description", table.comment(), "");
    if (sketch.key().isEmpty()) {
      line(2, "# key: [...]  Paging and picks need one: name the fields that tell rows apart.");
    } else {
      entry(2, "key", sketch.key().stream().map(sketch::field).toList(), "");
    }
    tenant(sketch);
    entry(2, "label", sketch.label, "");
    block(2, "fields", sketch.fields, "");
    if (!sketch.relationships.isEmpty()) {
      line(2, "relationships:");
      sketch.relationships.forEach(
          (name, value) -> entry(3, name, value, sketch.guessed.contains(name) ? "a guess" : ""));
    }
  }

  private void tenant(Sketch sketch) {
    if (sketch.tenantColumn != null) {
      entry(2, "tenant", sketch.field(sketch.tenantColumn), "");
    } else if (sketch.tenantVia != null) {
      entry(2, "tenant", Map.of("via", sketch.tenantVia), "a row that reaches none is no one's");
    } else if (tenanted) {
      entry(2, "tenant", "shared", "check this: every tenant reads all of these rows");
    }
  }

  private void block(int depth, Object key, Map<?, ?> entries, String remark) {
    if (!entries.isEmpty()) {
      line(depth, remarked(YamlText.of(key) + ":", remark));
      entries.forEach((name, value) -> entry(depth + 1, name, value, ""));
    }
  }

  private void entry(int depth, Object key, @Nullable Object value, String remark) {
    if (value == null) {
      return;
    }
    var line = YamlText.of(key) + ": " + YamlText.of(value);
    if (value instanceof Map<?, ?> entries && 2 * depth + line.length() > WIDTH) {
      block(depth, key, entries, remark);
    } else {
      line(depth, remarked(line, remark));
    }
  }

  private static String remarked(String line, String remark) {
    return remark.isEmpty() ? line : line + "  # " + remark;
  }

  private void line(int depth, String line) {
    text.append("  ".repeat(depth)).append(line).append('\n');
  }
}
