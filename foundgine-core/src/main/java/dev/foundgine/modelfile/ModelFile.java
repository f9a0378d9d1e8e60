package dev.foundgine.modelfile;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.foundgine.model.Entity;
import dev.foundgine.model.Fault;
import dev.foundgine.model.Limits;
import dev.foundgine.model.Model;
import dev.foundgine.model.ModelException;
import dev.foundgine.model.Namespace;
import dev.foundgine.model.Role;
import dev.foundgine.syntax.Digests;
import dev.foundgine.syntax.Names;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads {@code foundgine.yaml}. */
public final class ModelFile {
  /** The normalized names that no member may have. */
  public static final Set<String> RESERVED_NAMES =
      Set.of("and", "or", "not", "in", "true", "false", "null");

  private static final List<String> KEYS =
      List.of(
          "version",
          "timeZone",
          "entities",
          "roles",
          "actors",
          "capabilities",
          "auth",
          "grounding",
          "limits");
  private static final ZoneId UTC = ZoneId.of("UTC");

  /**
   * The outcome of reading a file.
   *
   * @param model null if any fault is an error
   * @param faults errors and warnings, in the order of the file
   */
  public record Checked(@Nullable Model model, List<Fault> faults) {
    /** The model, or a {@link ModelException} with every fault. */
    public Model orThrow() {
      if (model == null) {
        throw new ModelException(faults);
      }
      return model;
    }
  }

  private ModelFile() {}

  /**
   * Reads a model.
   *
   * @throws ModelException with every fault
   */
  public static Model load(Path file) {
    return check(file).orThrow();
  }

  /**
   * Reads a model from text; {@code fileName} is what its faults call it.
   *
   * @throws ModelException with every fault
   */
  public static Model parse(String fileName, String text) {
    return check(fileName, text).orThrow();
  }

  public static Checked check(Path file) {
    var faults = new Faults();
    return check(
        YamlReader.read(file, "Check the path, or draft a model with 'foundgine init'.", faults),
        faults);
  }

  public static Checked check(String fileName, String text) {
    var faults = new Faults();
    return check(YamlReader.read(fileName, text.getBytes(UTF_8), faults), faults);
  }

  /** Reads a document that did not come from a file. */
  public static Checked check(Yaml document) {
    return check(document, new Faults());
  }

  private static Checked check(Yaml document, Faults faults) {
    var top = new Section(new Yaml.Entry("the model", document.at(), document), null, KEYS, faults);
    var version = top.required("version", "1");
    if (!(version instanceof Yaml.Scalar scalar && scalar.text().equals("1"))) {
      faults.expected(version, "1, the only version that this release reads,");
    }
    var entities =
        new EntitiesReader(
                top.required("entities", "{Thing: {table: things, fields: {id: int}}}"), faults)
            .entities();
    var capabilities = new CapabilityReader(faults).capabilities(top.get("capabilities"));
    var roles = roles(top.get("roles"), new RoleReader(entities, capabilities, faults), faults);
    var settings = new SettingsReader(faults);
    var limits = top.get("limits");
    var model =
        new Model(
            versionOf(top),
            timeZone(top.get("timeZone"), faults),
            entities,
            roles,
            new ActorReader(roles, entities.all().stream().anyMatch(Entity::isTenanted), faults)
                .actors(top.get("actors")),
            capabilities,
            limits == null ? Limits.DEFAULTS : new LimitsReader(faults).limits(limits),
            settings.grounding(top.get("grounding")),
            settings.jwt(top.get("auth")));
    new PolicyCheck(model, faults).run();
    new WriteCheck(model, faults).run();
    if (!faults.hasErrors()) {
      // It runs the engine's own stages, which need a sound model.
      new TemplateCheck(model, faults).run();
    }

    return new Checked(faults.hasErrors() ? null : model, faults.all());
  }

  /** Comments, layout and actors do not count: none of them changes what a role may do. */
  private static String versionOf(Section top) {
    var known = new IdentityHashMap<Yaml, String>();
    return Digests.fingerprint(
        KEYS.stream()
            .filter(key -> !key.equals("actors"))
            .map(key -> digest(top.get(key), known))
            .toArray(String[]::new));
  }

  /** An anchored node is digested once, however often it is used. */
  private static String digest(@Nullable Yaml node, IdentityHashMap<Yaml, String> known) {
    if (node instanceof Yaml.Scalar scalar) {
      return "'" + scalar.text();
    }
    var digest = node == null ? "" : known.get(node);
    if (digest == null) {
      var parts = new ArrayList<String>();
      if (node instanceof Yaml.Sequence list) {
        list.items().forEach(item -> parts.add(digest(item, known)));
      } else if (node instanceof Yaml.Mapping mapping) {
        mapping
            .entries()
            .forEach(entry -> parts.add(entry.key() + ":" + digest(entry.value(), known)));
      }
      digest = Digests.fingerprint(parts.toArray(String[]::new));
      known.put(node, digest);
    }
    return digest;
  }

  private static Namespace<Role> roles(
      @Nullable Yaml declarations, RoleReader reader, Faults faults) {
    var roles = new ArrayList<Role>();
    var taken = new HashSet<String>();
    for (var entry : faults.entries(declarations)) {
      roles.add(reader.role(entry));
      if (!taken.add(Names.normalize(entry.key()))) {
        faults.error(
            entry.at(),
            Names.quote(entry.key())
                + " collides with an earlier role: names match whatever their case, '_', '-' and spaces.",
            "Rename one of them.");
      }
    }
    return new Namespace<>(roles);
  }

  /** Only a named zone: Java and PostgreSQL read the sign of an offset in opposite ways. */
  private static ZoneId timeZone(@Nullable Yaml given, Faults faults) {
    var name = faults.text(given, "a time zone");
    if (given == null || name.isEmpty() || name.get().equalsIgnoreCase("UTC")) {
      return UTC;
    }
    var zones = ZoneId.getAvailableZoneIds();
    var zone = zones.stream().filter(name.get()::equalsIgnoreCase).findFirst();
    if (zone.isEmpty()) {
      faults.error(
          given.at(),
          "There is no time zone " + Names.quote(name.get()) + ".",
          Names.closest(name.get(), zones)
              .map(near -> "Did you mean '" + near + "'?")
              .orElse("Use a name such as Europe/Paris."));
    }
    return zone.map(ZoneId::of).orElse(UTC);
  }
}
