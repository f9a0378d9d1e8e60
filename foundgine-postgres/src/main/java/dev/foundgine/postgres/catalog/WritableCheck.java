package dev.foundgine.postgres.catalog;

import dev.foundgine.model.Entity;
import dev.foundgine.model.Fault;
import dev.foundgine.model.Location;
import dev.foundgine.model.Member;
import dev.foundgine.model.Model;
import dev.foundgine.model.Role;
import dev.foundgine.model.WriteGrant;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the writes of one entity that a model grants and the database would refuse. A missing
 * privilege is only a warning, so that a user who may only read can still serve the model's reads.
 */
final class WritableCheck {
  private final WriteRights rights;
  private final String user;
  private final Entity entity;
  private final Table table;
  private final Set<Fault> faults = new LinkedHashSet<>();

  WritableCheck(Catalog catalog, Entity entity, Table table) {
    this.rights = catalog.writeRights();
    this.user = Table.quote(catalog.user());
    this.entity = entity;
    this.table = table;
  }

  Set<Fault> faults(Model model) {
    var grants =
        model.roles().all().stream().flatMap(role -> grantOf(role, model).stream()).toList();
    boolean created = grants.stream().anyMatch(grant -> grant.create() != null);
    entity.members(Member.Stored.class).forEach(field -> sequence(field, created));
    grants.forEach(this::grant);
    return faults;
  }

  /** Being unrestricted grants the writes that are possible, so a view is no fault of it. */
  private Optional<WriteGrant> grantOf(Role role, Model model) {
    return Optional.ofNullable(role.writes().get(entity))
        .or(
            () ->
                role.write(model, entity)
                    .filter(implied -> rights.tables().containsKey(table.tableName())));
  }

  private void sequence(Member.Stored field, boolean created) {
    var sequence = field.generator() == null ? null : field.generator().sequence();
    if (sequence == null) {
      return;
    }
    var usable = rights.sequences().get(sequence);
    if (usable == null) {
      faults.add(
          Fault.error(
              field.at(),
              "The database has no sequence %s for %s.%s."
                  .formatted(sequence, entity, field.name()),
              "Check its name and schema, or run: CREATE SEQUENCE %s;".formatted(sequence)));
    } else if (!usable && created) {
      barred(field.at(), sequence.toString());
    }
  }

  private void grant(WriteGrant grant) {
    var held = rights.tables().get(table.tableName());
    if (held == null) {
      faults.add(
          Fault.error(
              grant.at(),
              "%s cannot be written, since %s is not a table.".formatted(entity, table),
              "Grant the write on an entity of the table that it is made from."));
      return;
    }
    var filled =
        entity.members(Member.Stored.class).stream()
            .filter(field -> entity.isTenantField(field) || field.generator() != null);
    columns(grant, "INSERT", grant.create(), filled, held.insertable());
    columns(grant, "UPDATE", grant.update(), Stream.of(), held.updatable());
    if (grant.delete() && !held.deletable()) {
      lacking(grant, "DELETE");
    }
    if (grant.create() != null) {
      held.barredSequences().forEach(sequence -> barred(grant.at(), sequence));
    }
  }

  private void columns(
      WriteGrant grant,
      String privilege,
      WriteGrant.@Nullable Fields fields,
      Stream<Member.Stored> filled,
      List<String> held) {
    if (fields == null) {
      return;
    }
    var missing =
        Stream.concat(
                filled, Stream.concat(fields.writable().stream(), fields.set().keySet().stream()))
            .map(Member.Stored::column)
            .filter(column -> table.column(column).isPresent() && !held.contains(column))
            .map(Table::quote)
            .distinct()
            .sorted()
            .collect(Collectors.joining(", "));
    if (!missing.isEmpty()) {
      lacking(grant, held.isEmpty() ? privilege : privilege + " (" + missing + ")");
    }
  }

  private void lacking(WriteGrant grant, String privilege) {
    faults.add(
        Fault.warning(
            grant.at(),
            "The database user %s lacks %s on %s, which this grant needs."
                .formatted(user, privilege, table),
            "Run: GRANT %s ON %s TO %s;".formatted(privilege, table.sql(), user)));
  }

  private void barred(Location at, String sequence) {
    faults.add(
        Fault.warning(
            at,
            "The database user %s may not use the sequence %s, which a new %s needs."
                .formatted(user, sequence, entity),
            "Run: GRANT USAGE ON SEQUENCE %s TO %s;".formatted(sequence, user)));
  }
}
