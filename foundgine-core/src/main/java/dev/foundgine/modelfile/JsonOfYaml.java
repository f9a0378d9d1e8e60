package dev.foundgine.modelfile;

import java.math.BigDecimal;
import java.util.LinkedHashMap;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Turns one piece of YAML into plain JSON. Unquoted text is a number or a boolean as in JSON. */
final class JsonOfYaml {
  private static final Pattern NUMBER = Pattern.compile("-?(0|[1-9]\\d{0,999})(\\.\\d{1,1000})?");

  /** Aliases let a short text stand for any number of them. */
  private static final int MOST_NODES = 10_000;

  private final Faults faults;
  private final Function<Yaml.Scalar, Optional<String>> blanks;
  private int nodes;

  /** {@code blanks} gives the text for a scalar that has a meaning of its own. */
  JsonOfYaml(Faults faults, Function<Yaml.Scalar, Optional<String>> blanks) {
    this.faults = faults;
    this.blanks = blanks;
  }

  JsonOfYaml(Faults faults) {
    this(faults, scalar -> Optional.empty());
  }

  @Nullable Object json(Yaml node) {
    if (++nodes > MOST_NODES) {
      if (nodes == MOST_NODES + 1) {
        faults.error(node.at(), "This has more than " + MOST_NODES + " parts.", "Make it smaller.");
      }
      return null;
    }
    return switch (node) {
      case Yaml.Broken broken -> null;
      case Yaml.Sequence list -> list.items().stream().map(this::json).toList();
      case Yaml.Mapping mapping -> {
        var members = new LinkedHashMap<String, @Nullable Object>();
        mapping.entries().forEach(member -> members.put(member.key(), json(member.value())));
        yield members;
      }
      case Yaml.Scalar scalar -> {
        var blank = blanks.apply(scalar);
        yield blank.isPresent() ? blank.get() : scalar(scalar);
      }
    };
  }

  private static @Nullable Object scalar(Yaml.Scalar scalar) {
    var text = scalar.text();
    if (scalar.empty()) {
      return null;
    }
    if (scalar.plain() && (text.equals("true") || text.equals("false"))) {
      return Boolean.valueOf(text);
    }
    return scalar.plain() && NUMBER.matcher(text).matches() ? new BigDecimal(text) : text;
  }
}
