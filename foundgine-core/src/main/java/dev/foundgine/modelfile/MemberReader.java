package dev.foundgine.modelfile;

import dev.foundgine.model.Argument;
import dev.foundgine.model.Claims;
import dev.foundgine.model.Member;
import dev.foundgine.model.Member.Vocabulary;
import dev.foundgine.model.TableName;
import dev.foundgine.model.Type;
import dev.foundgine.syntax.Names;
import dev.foundgine.syntax.Ordering;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads each kind of member on its own; what they refer to is checked later. */
record MemberReader(Faults faults) {
  private static final BigDecimal DEFAULT_MARGIN = new BigDecimal("0.05");

  Optional<Member> field(Yaml.Entry entry) {
    var section =
        section(
            entry,
            "type",
            "type",
            "column",
            "is",
            "sensitive",
            "values",
            "synonyms",
            "generate",
            "claim");
    var declaration = section.declaration();
    var type = type(section.required("type", "text"));
    boolean sensitive = faults.flag(section.get("sensitive"));
    var vocabulary = vocabulary(section);
    if (type.isPresent()
        && type.get().kind() != Type.Kind.TEXT
        && !vocabulary.equals(Vocabulary.NONE)) {
      faults.error(
          entry.at(),
          "Only a text field has 'values' or 'synonyms'.",
          "Remove them, or make it text.");
    }
    if (section.get("is") == null) {
      var column =
          section.get("column") instanceof Yaml.Scalar scalar && !scalar.text().isEmpty()
              ? scalar.text()
              : faults
                  .text(section.get("column"), "a column's name")
                  .orElse(Names.snakeCase(entry.key()));
      var generator = generator(section.get("generate"), type.orElse(null));
      var claim =
          faults.text(section.get("claim"), "a claim's name").map(Names::normalize).orElse(null);
      if (claim != null && Claims.RESERVED.contains(claim)) {
        faults.error(
            entry.at(),
            "The claim " + Names.quote(claim) + " already has a meaning.",
            "Choose another name.");
      }
      return type.map(
          known ->
              new Member.Stored(
                  declaration, known, column, sensitive, vocabulary, generator, claim));
    }
    for (var key : List.of("column", "generate", "claim")) {
      if (section.get(key) != null) {
        faults.error(
            entry.at(),
            Names.quote(entry.key()) + " is computed, so it can have no '" + key + "'.",
            "Keep one of '" + key + "' and 'is'.");
      }
    }
    return faults
        .formula(section.get("is"))
        .flatMap(
            formula ->
                type.map(
                    known ->
                        new Member.Computed(declaration, known, formula, sensitive, vocabulary)));
  }

  Optional<Member> relationship(Yaml.Entry entry) {
    var section = section(entry, null, "one", "many", "join", "through");
    var declaration = section.declaration();
    if (Stream.of("one", "many", "through").filter(key -> section.get(key) != null).count() != 1
        || (section.get("through") != null && section.get("join") != null)) {
      faults.error(
          entry.at(),
          Names.quote(entry.key()) + " needs exactly one of 'one', 'many' and 'through'.",
          "Write {one: Entity, join: {myField: itsField}}, or {through: [first, second]}.");
      return Optional.empty();
    }
    if (section.get("through") != null) {
      var path = faults.texts(section.get("through"), "a relationship");
      if (path.isEmpty()) {
        faults.error(entry.at(), "'through' is empty.", "List the relationships that it follows.");
        return Optional.empty();
      }
      return Optional.of(new Member.Through(declaration, path));
    }
    boolean many = section.get("many") != null;
    var join = section.required("join", "{myField: itsField}");
    if (!(join instanceof Yaml.Mapping(var entries, var at)) || entries.isEmpty()) {
      faults.expected(join, "{myField: itsField}");
      return Optional.empty();
    }
    var pairs = new ArrayList<Member.Join.Pair>();
    entries.forEach(
        pair ->
            faults
                .text(pair.value(), "a field of the other entity")
                .ifPresent(theirs -> pairs.add(new Member.Join.Pair(pair.key(), theirs))));
    return faults
        .text(section.get(many ? "many" : "one"), "an entity")
        .filter(target -> pairs.size() == entries.size())
        .map(target -> new Member.Join(declaration, many, target, List.copyOf(pairs)));
  }

  /** {@code fields} are those of the predicate's entity. */
  Optional<Member> predicate(Yaml.Entry entry, List<Member.Field> fields) {
    var section = section(entry, "is", "is", "valueOf");
    var declaration = section.declaration();
    var given = section.get("valueOf");
    var valueOf =
        faults
            .text(given, "a field")
            .flatMap(
                name -> {
                  var field =
                      fields.stream()
                          .map(Member::name)
                          .filter(each -> Names.normalize(each).equals(Names.normalize(name)))
                          .findFirst();
                  if (field.isEmpty()) {
                    faults.unknown(
                        given == null ? entry.at() : given.at(),
                        "'valueOf' names no field:",
                        name,
                        fields.stream().map(Member::name).toList());
                  }
                  return field;
                });
    return faults
        .formula(section.required("is", "\"status == 'open'\""))
        .map(formula -> new Member.Predicate(declaration, formula, valueOf.orElse(null)));
  }

  Optional<Member> measure(Yaml.Entry entry) {
    var section = section(entry, "is", "is");
    var declaration = section.declaration();
    return faults
        .formula(section.required("is", "\"sum(amount)\""))
        .map(formula -> new Member.Measure(declaration, formula));
  }

  Optional<Member> ranking(Yaml.Entry entry) {
    var section = section(entry, "by", "by", "margin");
    var declaration = section.declaration();
    var margin = faults.share(section.get("margin")).orElse(DEFAULT_MARGIN);
    var by = section.required("by", "total desc");
    return faults
        .text(by, "an expression and a direction")
        .map(Ordering::of)
        .flatMap(
            ordering ->
                faults
                    .formula(ordering.subject(), by.at())
                    .map(
                        formula ->
                            new Member.Ranking(
                                declaration, formula, ordering.descending(), margin)));
  }

  private Member.@Nullable Generator generator(@Nullable Yaml given, @Nullable Type type) {
    if (given == null || type == null) {
      return null;
    }
    if (given instanceof Yaml.Mapping) {
      var name =
          new Section(
                  new Yaml.Entry("generate", given.at(), given), null, List.of("sequence"), faults)
              .required("sequence", "orders_id_seq");
      var sequence = faults.text(name, "a sequence").flatMap(TableName::parse);
      if (sequence.isPresent() && (type.isNumber() || type.equals(Type.TEXT))) {
        return new Member.Generator(sequence.get());
      }
    } else if (given instanceof Yaml.Scalar scalar
        && scalar.text().equalsIgnoreCase("uuid")
        && (type.is(Type.Kind.UUID) || type.equals(Type.TEXT))) {
      return new Member.Generator(null);
    }
    faults.expected(
        given, "'uuid' for a uuid or text field, or {sequence: name} for a number or text,");
    return null;
  }

  /** One of a capability's {@code arguments}. */
  Optional<Argument> argument(Yaml.Entry entry) {
    var section =
        new Section(
            entry,
            "type",
            List.of("type", "optional", "description", "values", "synonyms"),
            faults);
    var description = section.declaration().description();
    boolean optional = faults.flag(section.get("optional"));
    var vocabulary = vocabulary(section);
    return type(section.required("type", "text"))
        .map(type -> new Argument(entry.key(), type, optional, description, vocabulary, List.of()));
  }

  private Optional<Type> type(Yaml node) {
    return faults
        .text(node, "a type")
        .flatMap(
            name -> {
              var type = Type.named(name);
              if (type.isEmpty()) {
                var known = Arrays.stream(Type.Kind.values()).map(Object::toString).toList();
                faults.error(
                    node.at(),
                    "There is no type " + Names.quote(name) + ".",
                    Names.suggest(name, known));
              }
              return type;
            });
  }

  private Vocabulary vocabulary(Section section) {
    var values = faults.texts(section.get("values"), "a value");
    var synonyms = new LinkedHashMap<String, List<String>>();
    for (var entry : faults.entries(section.get("synonyms"))) {
      synonyms.put(
          entry.key(), List.copyOf(faults.texts(entry.value(), "another word for the value")));
      if (!values.isEmpty() && !values.contains(entry.key())) {
        faults.error(
            entry.at(),
            Names.quote(entry.key()) + " has synonyms but is not one of the 'values'.",
            Names.suggest(entry.key(), values));
      }
    }
    return new Vocabulary(List.copyOf(values), Collections.unmodifiableMap(synonyms));
  }

  private Section section(Yaml.Entry entry, @Nullable String shorthand, String... keys) {
    return new Section(
        entry,
        shorthand,
        Stream.concat(Stream.of(keys), Stream.of("description", "aliases")).toList(),
        faults);
  }
}
