package dev.foundgine.modelfile;

import dev.foundgine.model.GroundingSettings;
import dev.foundgine.model.JwtSettings;
import dev.foundgine.model.Location;
import dev.foundgine.syntax.Names;
import java.math.BigDecimal;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads {@code grounding} and {@code auth}. */
record SettingsReader(Faults faults) {
  private static final int LARGEST = 1_000_000;
  private static final List<String> GROUNDING_KEYS =
      List.of(
          "minimumWeight",
          "tokens",
          "candidatesPerToken",
          "hops",
          "steps",
          "searchMillis",
          "retrievalMillis",
          "ambiguity");

  GroundingSettings grounding(@Nullable Yaml given) {
    var usual = GroundingSettings.DEFAULTS;
    if (given == null) {
      return usual;
    }
    var section = section("grounding", given, GROUNDING_KEYS);
    var weight = section.get("minimumWeight");
    return new GroundingSettings(
        weight == null ? null : faults.integer(weight, 1, 100).orElse(null),
        budget(section, "tokens", usual.tokens()),
        budget(section, "candidatesPerToken", usual.candidatesPerToken()),
        budget(section, "hops", usual.hops()),
        budget(section, "steps", usual.steps()),
        budget(section, "searchMillis", usual.searchMillis()),
        budget(section, "retrievalMillis", usual.retrievalMillis()),
        faults
            .share(section.get("ambiguity"))
            .map(BigDecimal::doubleValue)
            .orElse(usual.ambiguity()));
  }

  @Nullable JwtSettings jwt(@Nullable Yaml auth) {
    var given = auth == null ? null : section("auth", auth, List.of("jwt")).get("jwt");
    if (given == null) {
      return null;
    }
    var section = section("jwt", given, List.of("issuer", "audience", "jwks", "claims"));
    var mapped = section.get("claims");
    var claims =
        section(
            "claims",
            mapped == null ? new Yaml.Mapping(List.of(), given.at()) : mapped,
            List.of("actor", "role", "tenant", "attributes"));
    var attributes = new HashMap<String, String>();
    faults
        .entries(claims.get("attributes"))
        .forEach(
            entry ->
                faults
                    .text(entry.value(), "a claim")
                    .ifPresent(claim -> attributes.put(entry.key(), claim)));
    return new JwtSettings(
        faults
            .text(section.required("issuer", "https://login.example.com"), "the issuer")
            .orElse(""),
        faults.text(section.required("audience", "foundgine"), "the audience").orElse(""),
        faults
            .text(section.get("jwks"), "a file or URL")
            .map(place -> besideModel(place, given.at()))
            .orElse(null),
        faults.text(claims.get("actor"), "a claim").orElse("sub"),
        faults.text(claims.get("role"), "a claim").orElse("role"),
        faults.text(claims.get("tenant"), "a claim").orElse("tenant"),
        Map.copyOf(attributes),
        given.at());
  }

  private String besideModel(String place, Location at) {
    try {
      return place.contains("://") ? place : Path.of(at.file()).resolveSibling(place).toString();
    } catch (InvalidPathException e) {
      faults.error(
          at, Names.quote(place) + " is neither a file's path nor a URL.", "Correct 'jwks'.");
      return place;
    }
  }

  private int budget(Section section, String key, int usual) {
    var given = section.get(key);
    return given == null ? usual : faults.integer(given, 1, LARGEST).orElse(usual);
  }

  private Section section(String name, Yaml value, List<String> keys) {
    return new Section(new Yaml.Entry(name, value.at(), value), null, keys, faults);
  }
}
