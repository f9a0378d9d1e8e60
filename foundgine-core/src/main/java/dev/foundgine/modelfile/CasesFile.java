package dev.foundgine.modelfile;

import dev.foundgine.answer.Status;
import dev.foundgine.model.Caller;
import dev.foundgine.model.Location;
import dev.foundgine.model.Model;
import dev.foundgine.model.ModelException;
import dev.foundgine.model.Type;
import dev.foundgine.syntax.Json;
import dev.foundgine.syntax.Names;
import dev.foundgine.syntax.SyntaxException;
import dev.foundgine.value.ValueReader;
import java.nio.file.Path;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads a file of cases. Whatever could let one pass without testing anything is a fault. */
public final class CasesFile {
  private static final List<String> ACTIONS = List.of("intent", "capability", "decide");
  private static final List<String> STEP_KEYS =
      List.of("actor", "caller", "intent", "capability", "arguments", "decide", "expect");
  private static final List<String> CASE_KEYS =
      Stream.concat(STEP_KEYS.stream(), Stream.of("setup", "steps")).toList();
  private static final List<String> EXPECT_KEYS =
      List.of("status", "code", "rows", "rowCount", "deniedFields", "answer");

  private final Model model;
  private final Faults faults;
  private final CallerReader callers;

  private CasesFile(Model model, Faults faults) {
    this.model = model;
    this.faults = faults;
    this.callers = new CallerReader(model, faults);
  }

  /**
   * Reads the cases for {@code model}.
   *
   * @throws ModelException with every fault
   */
  public static Cases load(Path file, Model model) {
    var faults = new Faults();
    var document = YamlReader.read(file, "Check the path.", faults);
    var cases = new CasesFile(model, faults).cases(document);
    if (faults.hasErrors()) {
      throw new ModelException(faults.all());
    }
    return cases;
  }

  private Cases cases(Yaml document) {
    var top = section("the file", document, null, List.of("now", "setup", "cases"));
    var setup = setup(top);
    var named = top.required("cases", "{a clerk reads orders: {actor: …, intent: …, expect: ok}}");
    var entries = faults.entries(named);
    if (entries.isEmpty() && !faults.hasErrors()) {
      faults.error(named.at(), "There are no cases.", "Add one, or remove the file.");
    }
    return new Cases(
        now(top.get("now")), entries.stream().map(entry -> oneCase(entry, setup)).toList());
  }

  private Cases.Case oneCase(Yaml.Entry entry, List<Cases.Setup> shared) {
    var section = new Section(entry, null, CASE_KEYS, faults);
    var caller = callers.caller(section);
    var listed = section.get("steps");
    var steps = new ArrayList<Cases.Step>();
    if (listed == null) {
      step(section, entry.at(), caller, steps);
    } else {
      if (faults.items(listed).isEmpty()) {
        faults.error(listed.at(), "There are no steps.", "Add one, or remove the case.");
      }
      Stream.concat(ACTIONS.stream(), Stream.of("arguments", "expect"))
          .filter(key -> section.get(key) != null)
          .forEach(
              key ->
                  faults.error(
                      entry.at(), "'" + key + "' stands beside 'steps'.", "Move it into a step."));
      for (var item : faults.items(listed)) {
        var step = section("a step", item, null, STEP_KEYS);
        step(step, item.at(), callers.caller(step).or(() -> caller), steps);
      }
    }
    var setup = Stream.concat(shared.stream(), setup(section).stream()).toList();
    return new Cases.Case(entry.key(), entry.at(), setup, List.copyOf(steps));
  }

  private void step(Section section, Location at, Optional<Caller> caller, List<Cases.Step> steps) {
    if (caller.isEmpty()) {
      section.required("actor", "agent");
    }
    var action = action(section, at);
    var expected = expected(section.required("expect", "denied"));
    if (caller.isPresent() && action.isPresent()) {
      steps.add(new Cases.Step(at, caller.get(), action.get(), expected));
    }
  }

  private Optional<Cases.Action> action(Section section, Location at) {
    if (ACTIONS.stream().filter(key -> section.get(key) != null).count() > 1) {
      faults.error(
          at,
          "A step takes one of 'intent', 'capability' and 'decide'.",
          "Put several requests under 'steps'.");
    }
    var capability = section.get("capability");
    var arguments = section.get("arguments");
    if (capability != null) {
      var given = object(arguments, "a mapping of arguments");
      return faults
          .text(capability, "a capability")
          .flatMap(
              name ->
                  faults.declared(
                      model.capabilities(), name, capability.at(), "There is no capability"))
          .map(known -> new Cases.Invoke(known, given));
    }
    if (arguments != null) {
      faults.error(
          arguments.at(), "Only a capability has 'arguments'.", "Name it, or remove them.");
    }
    var decide = section.get("decide");
    if (decide != null) {
      return oneOf(decide, "decision", List.of("approve", "reject")).map(Cases.Decide::new);
    }
    return Optional.of(
        new Cases.Execute(object(section.required("intent", "{resource: order}"), "an intent")));
  }

  private Cases.Expected expected(Yaml node) {
    if (node instanceof Yaml.Mapping mapping && mapping.entries().isEmpty()) {
      faults.error(node.at(), "Nothing is expected.", "Give at least a status.");
    }
    var section = section("expect", node, "status", EXPECT_KEYS);
    var code = faults.text(section.get("code"), "an error's code").orElse(null);
    var rows = section.get("rows");
    if (rows instanceof Yaml.Scalar) {
      faults.expected(rows, "a list of rows, or [] for none,");
    }
    var denied = section.get("deniedFields");
    var status =
        Optional.ofNullable(section.get("status"))
            .flatMap(
                given ->
                    oneOf(
                        given, "status", Stream.of(Status.values()).map(Status::wireName).toList()))
            .map(name -> Status.valueOf(name.toUpperCase(Locale.ROOT)));
    return new Cases.Expected(
        node.at(),
        status.orElse(code == null ? Status.OK : null),
        code,
        rows == null ? null : new JsonOfYaml(faults).json(rows),
        Optional.ofNullable(section.get("rowCount"))
            .flatMap(count -> faults.integer(count, 0, Integer.MAX_VALUE))
            .orElse(null),
        denied == null ? null : faults.texts(denied, "a field, or [] for none,"),
        object(section.get("answer"), "a mapping of the answer's members"));
  }

  private Optional<String> oneOf(Yaml node, String noun, List<String> words) {
    var given = faults.text(node, "a " + noun);
    var word =
        given.flatMap(
            text ->
                words.stream()
                    .filter(each -> Names.normalize(each).equals(Names.normalize(text)))
                    .findFirst());
    if (given.isPresent() && word.isEmpty()) {
      faults.unknown(node.at(), "There is no " + noun, given.get(), words);
    }
    return word;
  }

  private Map<String, @Nullable Object> object(@Nullable Yaml node, String what) {
    if (node instanceof Yaml.Mapping) {
      return Json.asObject(new JsonOfYaml(faults).json(node));
    }
    if (node != null) {
      faults.expected(node, what);
    }
    return new LinkedHashMap<>();
  }

  private List<Cases.Setup> setup(Section section) {
    return faults.items(section.get("setup")).stream()
        .flatMap(
            item -> faults.text(item, "SQL").map(sql -> new Cases.Setup(sql, item.at())).stream())
        .toList();
  }

  private @Nullable Instant now(@Nullable Yaml node) {
    var text = faults.text(node, "a date or a time");
    if (node == null || text.isEmpty()) {
      return null;
    }
    try {
      var moment = (OffsetDateTime) ValueReader.read(Type.INSTANT, text.get(), model.timeZone());
      if (moment.getYear() > 0 && moment.getYear() < 10_000) {
        return moment.toInstant();
      }
    } catch (SyntaxException e) {
      // Reported below.
    }
    faults.expected(node, "a date, or a time such as 2026-08-31T09:30:00Z,");
    return null;
  }

  private Section section(String name, Yaml node, @Nullable String shorthand, List<String> keys) {
    return new Section(new Yaml.Entry(name, node.at(), node), shorthand, keys, faults);
  }
}
