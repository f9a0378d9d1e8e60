package dev.foundgine.postgres.oracle;

import dev.foundgine.postgres.oracle.Property.Verdict;
import dev.foundgine.syntax.Json;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Takes parts of the intent, and rows, out of a failing case for as long as it fails alike. */
final class Shrinker {
  private final Property property;
  private final Deployment deployment;
  private Verdict failure;

  private Shrinker(Property property, Deployment deployment, Verdict failure) {
    this.property = property;
    this.deployment = deployment;
    this.failure = failure;
  }

  static Verdict shrink(Property property, Deployment deployment, Verdict failure) {
    var shrinker = new Shrinker(property, deployment, failure);
    shrinker.shrinkIntent();
    shrinker.shrinkRows();
    shrinker.shrinkIntent();
    return shrinker.failure;
  }

  private void shrinkIntent() {
    boolean shrunk = true;
    while (shrunk) {
      shrunk =
          smaller(failure.of().intent()).stream()
              .anyMatch(intent -> adopt(failure.of().with(Json.asObject(intent))));
    }
  }

  private void shrinkRows() {
    for (int chunk = 32; chunk > 0; chunk /= 2) {
      var serials =
          Stream.concat(failure.of().data().all(), failure.of().scrambled().all())
              .map(row -> row.serial)
              .distinct()
              .toList();
      for (int i = 0; i < serials.size(); i += chunk) {
        adopt(
            failure
                .of()
                .without(Set.copyOf(serials.subList(i, Math.min(i + chunk, serials.size())))));
      }
    }
  }

  private boolean adopt(Case candidate) {
    try {
      var unused = candidate.expected();
    } catch (RuntimeException noLongerValid) {
      return false;
    }
    if (property == Property.NON_INTERFERENCE) {
      var knowledge = new Knowledge(candidate.world(), candidate.caller());
      if (!knowledge.of(candidate.data()).equals(knowledge.of(candidate.scrambled()))) {
        return false;
      }
    }
    var verdict = property.check(deployment, List.of(candidate)).getFirst();
    boolean failsAlike =
        verdict.difference() != null && verdict.outcome().equals(failure.outcome());
    if (failsAlike) {
      failure = verdict;
    }
    return failsAlike;
  }

  /** Each way to leave one entry or item out, short of emptying an object or a list. */
  private static List<Object> smaller(Object json) {
    var variants = new ArrayList<Object>();
    if (json instanceof Map<?, ?> map) {
      for (var key : map.keySet()) {
        var without = new LinkedHashMap<Object, Object>(map);
        without.remove(key);
        if (!without.isEmpty() && !key.equals("select")) {
          variants.addFirst(without);
        }
        for (var value : smaller(map.get(key))) {
          var changed = new LinkedHashMap<Object, Object>(map);
          changed.put(key, value);
          variants.add(changed);
        }
      }
    } else if (json instanceof List<?> list) {
      for (int i = 0; i < list.size(); i++) {
        var without = new ArrayList<Object>(list);
        without.remove(i);
        if (!without.isEmpty()) {
          variants.addFirst(without);
        }
        for (var item : smaller(list.get(i))) {
          var changed = new ArrayList<Object>(list);
          changed.set(i, item);
          variants.add(changed);
        }
      }
    }
    return variants;
  }
}
