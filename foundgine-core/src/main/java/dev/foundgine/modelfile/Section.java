package dev.foundgine.modelfile;

import dev.foundgine.model.Alias;
import dev.foundgine.model.Claims;
import dev.foundgine.model.Declaration;
import dev.foundgine.syntax.Names;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A mapping whose keys are keywords, in any letter case. */
final class Section {
  private static final int HEAVIEST = 100;

  private final Yaml.Entry owner;
  private final Faults faults;
  private final Map<String, Yaml> values = new HashMap<>();
  private boolean damaged;

  /**
   * Reads the value of {@code owner}.
   *
   * @param shorthand the key that a value which is not a mapping stands under, if that is allowed
   */
  Section(Yaml.Entry owner, @Nullable String shorthand, List<String> keys, Faults faults) {
    this.owner = owner;
    this.faults = faults;
    if (shorthand != null && !(owner.value() instanceof Yaml.Mapping)) {
      values.put(shorthand, owner.value());
      return;
    }
    damaged =
        !(owner.value() instanceof Yaml.Mapping)
            && !(owner.value() instanceof Yaml.Scalar scalar && scalar.empty());
    for (var entry : faults.entries(owner.value())) {
      var key = keys.stream().filter(Names.normalize(entry.key())::equalsIgnoreCase).findFirst();
      if (key.isEmpty()) {
        faults.error(
            entry.at(),
            Names.quote(entry.key()) + " is not a key of " + Names.quote(owner.key()) + ".",
            Names.suggest(entry.key(), keys));
        // Taken for the key that it misspells, so that one slip is one fault.
        Names.closest(entry.key(), keys)
            .ifPresent(meant -> values.putIfAbsent(meant, entry.value()));
      } else if (values.put(key.get(), entry.value()) != null) {
        faults.error(
            entry.at(), Names.quote(key.get()) + " is repeated.", "Merge the two, or remove one.");
      }
    }
  }

  @Nullable Yaml get(String key) {
    return values.get(key);
  }

  /** The value under {@code key}; if there is none, a fault that shows {@code example}. */
  Yaml required(String key, String example) {
    var value = values.get(key);
    if (value != null) {
      return value;
    }
    return damaged
        ? new Yaml.Broken(owner.at())
        : faults.broken(
            owner.at(),
            Names.quote(owner.key()) + " has no '" + key + "'.",
            "Add one, as in " + key + ": " + example + ".");
  }

  /** The claims listed under {@code requires}. */
  Set<String> requires() {
    var claims = new HashSet<String>();
    for (var item : faults.items(get("requires"))) {
      faults
          .text(item, "a claim")
          .ifPresent(
              name ->
                  Claims.FOR_THE_RECORD.stream()
                      .filter(Names.normalize(name)::equalsIgnoreCase)
                      .findFirst()
                      .ifPresentOrElse(
                          claims::add,
                          () ->
                              faults.unknown(
                                  item.at(),
                                  "No claim that can be required is called",
                                  name,
                                  Claims.FOR_THE_RECORD)));
    }
    return Set.copyOf(claims);
  }

  /** The owner's name, with the {@code aliases} and {@code description} in this section. */
  Declaration declaration() {
    var aliases = new ArrayList<Alias>();
    if (get("aliases") instanceof Yaml.Mapping weighted) {
      for (var entry : weighted.entries()) {
        boolean unweighted = entry.value() instanceof Yaml.Scalar scalar && scalar.empty();
        aliases.add(
            new Alias(
                entry.key(),
                unweighted ? null : faults.integer(entry.value(), 1, HEAVIEST).orElse(null)));
      }
    } else {
      faults
          .texts(get("aliases"), "another name")
          .forEach(alias -> aliases.add(new Alias(alias, null)));
    }
    var description =
        get("description") instanceof Yaml.Scalar scalar && scalar.text().isBlank()
            ? null
            : faults.text(get("description"), "a description").map(String::strip).orElse(null);
    return new Declaration(owner.key(), List.copyOf(aliases), description, owner.at());
  }
}
