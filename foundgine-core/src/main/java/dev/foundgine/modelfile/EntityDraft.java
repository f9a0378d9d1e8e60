package dev.foundgine.modelfile;

import dev.foundgine.model.Declaration;
import dev.foundgine.model.Declared;
import dev.foundgine.model.Entity;
import dev.foundgine.model.Location;
import dev.foundgine.model.Member;
import dev.foundgine.model.Namespace;
import dev.foundgine.model.TableName;
import dev.foundgine.model.Tenancy;
import dev.foundgine.syntax.Names;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** An entity as it is written. It becomes an {@link Entity} once its relationships are checked. */
final class EntityDraft implements Declared {
  private static final List<String> KEYS =
      List.of(
          "table",
          "description",
          "aliases",
          "key",
          "tenant",
          "label",
          "summary",
          "fields",
          "relationships",
          "predicates",
          "measures",
          "rankings");

  private final Faults faults;
  private final Section section;
  private final Declaration declaration;
  private final Map<String, Member> members = new LinkedHashMap<>();

  EntityDraft(Yaml.Entry entry, Faults faults) {
    this.faults = faults;
    this.section = new Section(entry, null, KEYS, faults);
    this.declaration = section.declaration();
    var reader = new MemberReader(faults);
    var taken = new HashMap<String, Yaml.Entry>();
    read(section.required("fields", "{id: int}"), taken, reader::field);
    var fields =
        members.values().stream()
            .filter(Member.Field.class::isInstance)
            .map(Member.Field.class::cast)
            .toList();
    read(section.get("relationships"), taken, reader::relationship);
    read(section.get("predicates"), taken, each -> reader.predicate(each, fields));
    read(section.get("measures"), taken, reader::measure);
    read(section.get("rankings"), taken, reader::ranking);
  }

  private void read(
      @Nullable Yaml declarations,
      Map<String, Yaml.Entry> taken,
      Function<Yaml.Entry, Optional<Member>> reader) {
    for (var entry : faults.entries(declarations)) {
      var member = reader.apply(entry);
      var name = Names.normalize(entry.key());
      if (ModelFile.RESERVED_NAMES.contains(name)
          || (name.equals("caller") && member.orElse(null) instanceof Member.Relationship)) {
        faults.error(
            entry.at(),
            Names.quote(entry.key()) + " is a word of the language.",
            "Choose another name; a field keeps its column with 'column'.");
      }
      if (isFreeName(entry, taken, faults)) {
        member.ifPresentOrElse(known -> members.put(name, known), () -> faults.drop(entry.key()));
      }
    }
  }

  /** Checks that the key of {@code entry} is a name, and that it is not yet {@code taken}. */
  static boolean isFreeName(Yaml.Entry entry, Map<String, Yaml.Entry> taken, Faults faults) {
    if (!entry.key().matches("_*\\p{L}[\\p{L}\\p{M}\\d_]*|_+\\d[\\p{L}\\p{M}\\d_]*")) {
      faults.error(
          entry.at(),
          Names.quote(entry.key()) + " cannot be a name.",
          "Use letters, digits and '_', and start with a letter.");
    }
    var earlier = taken.putIfAbsent(Names.normalize(entry.key()), entry);
    if (earlier != null) {
      faults.error(
          entry.at(),
          Names.quote(entry.key())
              + " collides with "
              + Names.quote(earlier.key())
              + " on line "
              + earlier.at().line()
              + ": names match whatever their case, '_', '-' and spaces.",
          "Rename one of them.");
    }
    return earlier == null;
  }

  @Override
  public Declaration declaration() {
    return declaration;
  }

  boolean declaresTenant() {
    return section.get("tenant") != null;
  }

  List<Member> members() {
    return List.copyOf(members.values());
  }

  void drop(Member member) {
    members.remove(Names.normalize(member.name()));
    faults.drop(member.name());
  }

  /** The member that {@code name} at {@code where} refers to, or else a fault. */
  <M extends Member> Optional<M> member(String name, Location where, Class<M> kind, String noun) {
    var member = members.get(Names.normalize(name));
    if (!kind.isInstance(member)) {
      faults.unknown(
          where,
          name() + " has no " + noun,
          name,
          members.values().stream().filter(kind::isInstance).map(Member::name).toList());
      return Optional.empty();
    }
    return Optional.of(kind.cast(member));
  }

  Entity build() {
    var spelling = section.required("table", "schema.table");
    var table =
        faults
            .text(spelling, "a table or view")
            .flatMap(
                text -> {
                  var parsed = TableName.parse(text);
                  if (parsed.isEmpty()) {
                    faults.expected(
                        spelling,
                        "a table as SQL spells it, such as sales.orders or '\"Order Lines\"',");
                  }
                  return parsed;
                });
    var label = fields("label", Member.Field.class, "field");
    if (label.size() > 1) {
      faults.error(
          at(),
          name() + " has several labels.",
          "Make one computed field of them, as in \"first + ' ' + last\".");
    }
    return new Entity(
        declaration,
        table.orElse(new TableName(null, name())),
        new Namespace<>(members()),
        fields("key", Member.Stored.class, "stored field"),
        tenancy(),
        label.isEmpty() ? null : label.getFirst(),
        fields("summary", Member.Field.class, "field"));
  }

  private <F extends Member.Field> List<F> fields(String key, Class<F> kind, String noun) {
    var fields = new ArrayList<F>();
    for (var item : faults.items(section.get(key))) {
      faults
          .text(item, "a field")
          .flatMap(name -> member(name, item.at(), kind, noun))
          .filter(field -> !fields.contains(field))
          .ifPresent(fields::add);
    }
    return fields;
  }

  private Tenancy tenancy() {
    var given = section.get("tenant");
    if (given == null) {
      return Tenancy.SHARED;
    }
    if (given instanceof Yaml.Mapping) {
      var via =
          new Section(new Yaml.Entry("tenant", given.at(), given), null, List.of("via"), faults)
              .required("via", "owner");
      var join =
          faults
              .text(via, "a relationship")
              .flatMap(name -> member(name, via.at(), Member.Join.class, "direct relationship"));
      if (join.isPresent() && join.get().many()) {
        faults.error(
            via.at(),
            "A row has one tenant, but " + Names.quote(join.get().name()) + " reaches many rows.",
            "Use a to-one relationship.");
      }
      return join.<Tenancy>map(Tenancy.Via::new).orElse(Tenancy.SHARED);
    }
    var name = faults.text(given, "a field, {via: relationship} or shared");
    if (name.isPresent() && name.get().equalsIgnoreCase("shared")) {
      return Tenancy.SHARED;
    }
    return name.flatMap(field -> member(field, given.at(), Member.Stored.class, "stored field"))
        .<Tenancy>map(Tenancy.ByField::new)
        .orElse(Tenancy.SHARED);
  }
}
