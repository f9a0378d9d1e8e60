package dev.foundgine.modelfile;

import dev.foundgine.model.Declared;
import dev.foundgine.model.Entity;
import dev.foundgine.model.Fault;
import dev.foundgine.model.Formula;
import dev.foundgine.model.Location;
import dev.foundgine.model.Member;
import dev.foundgine.model.Namespace;
import dev.foundgine.syntax.ExpressionParser;
import dev.foundgine.syntax.Names;
import dev.foundgine.syntax.SyntaxException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads nodes as what they have to be, and gathers a fault wherever they are not. */
final class Faults {
  private static final Pattern WORD = Pattern.compile("[\\p{L}_][\\p{L}\\p{M}\\d_]*");

  private final Set<Fault> faults = new LinkedHashSet<>();
  private final Set<String> brokenNames = new HashSet<>();

  /** Every fault, in the order of the file. */
  List<Fault> all() {
    return faults.stream().sorted(Comparator.comparingInt(fault -> fault.at().line())).toList();
  }

  boolean hasErrors() {
    return faults.stream().anyMatch(Fault::isError);
  }

  void add(Fault fault) {
    faults.add(fault);
  }

  void error(Location at, String message, String mend) {
    add(Fault.error(at, message, mend));
  }

  Yaml broken(Location at, String message, String mend) {
    error(at, message, mend);
    return new Yaml.Broken(at);
  }

  void expected(Yaml node, String what) {
    if (!(node instanceof Yaml.Broken)) {
      var found =
          switch (node) {
            case Yaml.Scalar scalar -> scalar.empty() ? "nothing" : Names.quote(scalar.text());
            case Yaml.Sequence list -> "a list";
            default -> "a mapping";
          };
      error(node.at(), "Found " + found + ".", "Write " + what + " here.");
    }
  }

  /** Notes that a declaration was left out for a fault, so that its uses are not faults too. */
  void drop(String name) {
    brokenNames.add(Names.normalize(name));
  }

  boolean mentionsDropped(String text) {
    return WORD.matcher(text)
        .results()
        .anyMatch(word -> brokenNames.contains(Names.normalize(word.group())));
  }

  /** Reports that {@code name} is none of {@code known}, unless it was dropped. */
  void unknown(Location at, String message, String name, Collection<String> known) {
    if (!brokenNames.contains(Names.normalize(name))) {
      error(at, message + " " + Names.quote(name) + ".", Names.suggest(name, known));
    }
  }

  <T extends Declared> Optional<T> declared(
      Namespace<T> scope, String name, Location at, String complaint) {
    var found = scope.declared(name);
    if (found.isEmpty()) {
      unknown(at, complaint, name, scope.all().stream().map(Declared::name).toList());
    }
    return found;
  }

  <M extends Member> Optional<M> member(
      Entity entity, String name, Yaml where, Class<M> kind, String noun) {
    var member = entity.members().declared(name).filter(kind::isInstance).map(kind::cast);
    if (member.isEmpty()) {
      unknown(
          where.at(),
          entity.name() + " has no " + noun,
          name,
          entity.members(kind).stream().map(Member::name).toList());
    }
    return member;
  }

  Optional<String> text(@Nullable Yaml node, String what) {
    if (node instanceof Yaml.Scalar scalar && !scalar.empty() && !scalar.text().isBlank()) {
      return Optional.of(scalar.text());
    }
    if (node != null) {
      expected(node, what);
    }
    return Optional.empty();
  }

  boolean flag(@Nullable Yaml node) {
    var text = text(node, "true or false").orElse("false").toLowerCase(Locale.ROOT);
    if (node != null && !Set.of("true", "false", "yes", "no").contains(text)) {
      expected(node, "true or false");
    }
    return text.equals("true") || text.equals("yes");
  }

  Optional<Integer> integer(Yaml node, int least, int most) {
    if (node instanceof Yaml.Scalar scalar && scalar.text().matches("\\d{1,10}")) {
      long value = Long.parseLong(scalar.text());
      if (value >= least && value <= most) {
        return Optional.of((int) value);
      }
    }
    expected(node, "a whole number from " + least + " to " + most);
    return Optional.empty();
  }

  Optional<BigDecimal> share(@Nullable Yaml node) {
    if (node instanceof Yaml.Scalar scalar && scalar.text().matches("0|0?\\.\\d+")) {
      return Optional.of(new BigDecimal(scalar.text()));
    }
    if (node != null) {
      expected(node, "a share from 0 to below 1, such as 0.05,");
    }
    return Optional.empty();
  }

  Optional<Formula> formula(@Nullable Yaml node) {
    return node == null
        ? Optional.empty()
        : text(node, "an expression").flatMap(text -> formula(text, node.at()));
  }

  Optional<Formula> formula(String text, Location at) {
    try {
      return Optional.of(new Formula(text, ExpressionParser.parse(text), at));
    } catch (SyntaxException e) {
      error(
          at,
          Names.capitalize(e.getMessage()) + ".",
          "Expressions use CEL's syntax: == != && || !, and text in single quotes.");
      return Optional.empty();
    }
  }

  /** The items of a list; a single value is a list of one. */
  List<Yaml> items(@Nullable Yaml node) {
    return node == null
        ? List.of()
        : node instanceof Yaml.Sequence list ? list.items() : List.of(node);
  }

  /** The texts of a list, as they are written. */
  List<String> texts(@Nullable Yaml node, String what) {
    var texts = new ArrayList<String>();
    for (var item : items(node)) {
      if (item instanceof Yaml.Scalar scalar && !(scalar.empty() && scalar.text().isEmpty())) {
        texts.add(scalar.text());
      } else {
        expected(item, what);
      }
    }
    return texts;
  }

  /** The entries of a mapping whose keys are names; an empty value has none. */
  List<Yaml.Entry> entries(@Nullable Yaml node) {
    if (node instanceof Yaml.Mapping mapping) {
      return mapping.entries();
    }
    if (node != null && !(node instanceof Yaml.Scalar scalar && scalar.empty())) {
      expected(node, "a mapping of names");
    }
    return List.of();
  }
}
