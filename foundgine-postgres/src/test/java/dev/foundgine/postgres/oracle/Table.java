package dev.foundgine.postgres.oracle;

import dev.foundgine.syntax.Json;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/** What the generators know of an entity. It grows while its model is being generated. */
final class Table {
  enum Owner {
    SHARED,
    /** Has a tenant column, and keys that repeat between tenants. */
    REPEATING,
    /** Has a tenant column, and keys that no other tenant has. */
    UNIQUE,
    /** Belongs to the tenant of its parent. */
    VIA
  }

  /** A stored or computed field; {@code formula} is null for the first. */
  record Field(String name, Sort sort, boolean nullable, boolean sensitive, String formula) {
    boolean isStored() {
      return formula == null;
    }
  }

  /** A relationship; {@code join} is empty for a {@code through}. */
  record Link(String name, Table target, boolean many, Map<String, String> join, Object model) {}

  /** A predicate, measure or ranking. */
  record Named(String name, Object model) {}

  static final String TENANT = "tenant";

  final String name;
  final Owner owner;
  final List<Field> key = new ArrayList<>();
  final List<Field> fields = new ArrayList<>();
  final List<Link> links = new ArrayList<>();
  final List<Named> predicates = new ArrayList<>();
  final List<Named> measures = new ArrayList<>();
  final List<Named> rankings = new ArrayList<>();

  /** For a field's name, the predicate that counts as one of its values. */
  final Map<String, String> valueWords = new LinkedHashMap<>();

  Link parent;
  String label;
  String summary;

  Table(String name, Owner owner) {
    this.name = name;
    this.owner = owner;
  }

  boolean hasTenantColumn() {
    return owner == Owner.REPEATING || owner == Owner.UNIQUE;
  }

  List<Field> stored() {
    return fields.stream().filter(Field::isStored).toList();
  }

  /** The fields that no two rows share; empty if rows may repeat. */
  List<String> primaryKey() {
    var names = key.stream().map(Field::name);
    return owner == Owner.REPEATING && !key.isEmpty()
        ? Stream.concat(Stream.of(TENANT), names).toList()
        : names.toList();
  }

  String sqlName() {
    return name.toLowerCase(Locale.ROOT);
  }

  /** The entity as a model file has it. */
  Map<String, Object> model(String schema, boolean tenants) {
    var fieldModels = new LinkedHashMap<String, Object>();
    for (var field : fields) {
      fieldModels.put(
          field.name(),
          Json.object(
              "type",
              field.sort().modelType,
              "values",
              field.sort() == Sort.STAGE ? List.of(Sort.Stage.values()) : null,
              "is",
              field.formula(),
              "sensitive",
              field.sensitive() ? true : null));
    }
    Object tenant =
        switch (owner) {
          case SHARED -> tenants ? "shared" : null;
          case REPEATING, UNIQUE -> TENANT;
          case VIA -> Map.of("via", parent.name());
        };
    return Json.object(
        "table",
        schema + "." + sqlName(),
        "key",
        key.isEmpty() ? null : key.stream().map(Field::name).toList(),
        "tenant",
        tenant,
        "label",
        label,
        "summary",
        summary == null ? null : List.of(summary),
        "fields",
        fieldModels,
        "relationships",
        section(links.stream().map(l -> new Named(l.name(), l.model())).toList()),
        "predicates",
        section(predicates),
        "measures",
        section(measures),
        "rankings",
        section(rankings));
  }

  private static Map<String, Object> section(List<Named> members) {
    var section = new LinkedHashMap<String, Object>();
    members.forEach(member -> section.put(member.name(), member.model()));
    return section.isEmpty() ? null : section;
  }
}
