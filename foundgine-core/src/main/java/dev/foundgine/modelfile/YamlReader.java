package dev.foundgine.modelfile;

import dev.foundgine.model.Location;
import dev.foundgine.syntax.Names;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.api.lowlevel.Parse;
import org.snakeyaml.engine.v2.events.AliasEvent;
import org.snakeyaml.engine.v2.events.CollectionEndEvent;
import org.snakeyaml.engine.v2.events.CollectionStartEvent;
import org.snakeyaml.engine.v2.events.Event;
import org.snakeyaml.engine.v2.events.MappingStartEvent;
import org.snakeyaml.engine.v2.events.NodeEvent;
import org.snakeyaml.engine.v2.events.ScalarEvent;
import org.snakeyaml.engine.v2.exceptions.Mark;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;

/**
 * Builds {@link Yaml} from the parser's events, which alone show a tag such as a bare {@code !}.
 */
final class YamlReader {
  private static final int MOST_CHARACTERS = 64 << 20;
  private static final int DEEPEST = 100;

  private final String file;
  private final Faults faults;
  private final Iterator<Event> events;
  private final Map<String, Yaml> anchors = new HashMap<>();

  /** The levels below each list and mapping, which an alias brings to where it stands. */
  private final IdentityHashMap<Yaml, Integer> heights = new IdentityHashMap<>();

  private YamlReader(String file, byte[] content, Faults faults) {
    this.file = file;
    this.faults = faults;
    var settings = LoadSettings.builder().setCodePointLimit(MOST_CHARACTERS).build();
    this.events =
        new Parse(settings).parseInputStream(new ByteArrayInputStream(content)).iterator();
  }

  /** {@code mend} is the advice for a file that cannot be read. */
  static Yaml read(Path file, String mend, Faults faults) {
    try {
      return read(file.toString(), Files.readAllBytes(file), faults);
    } catch (IOException e) {
      var cause =
          switch (e) {
            case NoSuchFileException missing -> "there is no such file";
            case AccessDeniedException denied -> "permission denied";
            default -> e.getMessage();
          };
      return faults.broken(
          new Location(file.toString(), 1), "The file cannot be read: " + cause + ".", mend);
    }
  }

  static Yaml read(String file, byte[] content, Faults faults) {
    var start = new Location(file, 1);
    try {
      return new YamlReader(file, content, faults).document(start);
    } catch (TooDeep e) {
      faults.error(e.at, "This nests more than " + DEEPEST + " levels deep.", "Flatten it.");
    } catch (MarkedYamlEngineException e) {
      var at = new Location(file, line(e.getProblemMark()));
      faults.error(
          at,
          "This is not valid YAML: " + e.getProblem() + ".",
          "Indent with spaces, close every bracket, and put quotes around text that holds ': ' or starts with a symbol.");
    } catch (YamlEngineException e) {
      faults.error(
          start, "The file is not readable text.", "Save it as UTF-8, without control characters.");
    }
    return new Yaml.Broken(start);
  }

  private Yaml document(Location start) {
    Yaml document = null;
    while (events.hasNext()) {
      if (events.next() instanceof NodeEvent event) {
        var node = node(event, 0);
        if (document == null) {
          document = node;
        } else if (!(node instanceof Yaml.Scalar scalar && scalar.empty())) {
          faults.error(
              node.at(), "A second YAML document starts here.", "Remove the '---' above it.");
        }
      }
    }
    return document == null ? new Yaml.Scalar("", true, start) : document;
  }

  private Yaml node(NodeEvent event, int depth) {
    var at = new Location(file, line(event.getStartMark()));
    if (depth > DEEPEST) {
      throw new TooDeep(at);
    }
    if (event instanceof AliasEvent alias) {
      var named = anchors.get(alias.getAlias().getValue());
      if (depth + heights.getOrDefault(named, 0) > DEEPEST) {
        throw new TooDeep(at);
      }
      return named != null
          ? named
          : faults.broken(
              at,
              "'*" + alias.getAlias().getValue() + "' refers to no anchor.",
              "Define it above, or put the text in quotes.");
    }
    Optional<String> tag;
    Yaml node;
    if (event instanceof ScalarEvent scalar) {
      tag = scalar.getTag();
      node = new Yaml.Scalar(scalar.getValue(), scalar.isPlain(), at);
    } else {
      tag = ((CollectionStartEvent) event).getTag();
      node = event instanceof MappingStartEvent ? mapping(at, depth) : sequence(at, depth);
    }
    if (tag.isPresent()) {
      return faults.broken(
          at,
          "YAML reads " + Names.quote(tag.get()) + " as a tag, not as text.",
          "Put the whole value in quotes.");
    }
    event.getAnchor().ifPresent(anchor -> anchors.put(anchor.getValue(), node));
    return node;
  }

  private Yaml sequence(Location at, int depth) {
    var items = new ArrayList<Yaml>();
    for (var event = events.next(); !(event instanceof CollectionEndEvent); event = events.next()) {
      items.add(node((NodeEvent) event, depth + 1));
    }
    return measured(new Yaml.Sequence(items, at), items.stream());
  }

  private Yaml mapping(Location at, int depth) {
    var entries = new ArrayList<Yaml.Entry>();
    var seen = new HashSet<String>();
    for (var event = events.next(); !(event instanceof CollectionEndEvent); event = events.next()) {
      var key = node((NodeEvent) event, depth + 1);
      var value = node((NodeEvent) events.next(), depth + 1);
      if (!(key instanceof Yaml.Scalar name)) {
        faults.expected(key, "a name as the key");
      } else if (seen.add(name.text())) {
        entries.add(new Yaml.Entry(name.text(), name.at(), value));
      } else {
        faults.error(
            name.at(), Names.quote(name.text()) + " is repeated.", "Merge the two, or remove one.");
      }
    }
    return measured(new Yaml.Mapping(entries, at), entries.stream().map(Yaml.Entry::value));
  }

  private Yaml measured(Yaml node, Stream<Yaml> parts) {
    heights.put(node, 1 + parts.mapToInt(part -> heights.getOrDefault(part, 0)).max().orElse(0));
    return node;
  }

  private static int line(Optional<Mark> mark) {
    return mark.map(Mark::getLine).orElse(0) + 1;
  }

  private static final class TooDeep extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final transient Location at;

    TooDeep(Location at) {
      this.at = at;
    }
  }
}
