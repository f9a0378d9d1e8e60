package dev.foundgine.modelfile.edit;

import dev.foundgine.model.Fault;
import dev.foundgine.model.ModelException;
import dev.foundgine.model.Role;
import dev.foundgine.modelfile.ModelFile;
import dev.foundgine.modelfile.edit.YamlEditor.Step;
import dev.foundgine.syntax.Digests;
import dev.foundgine.syntax.Json;
import dev.foundgine.syntax.Names;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;

/**
 * A new token for an actor. An actor that is there already keeps whatever is not given here.
 *
 * @param role null only for an actor that is there already
 * @param attributes each a text or a list of texts
 */
public record TokenGrant(
    String actor, @Nullable String role, @Nullable String tenant, Map<String, Object> attributes) {
  private static final SecureRandom RANDOM = new SecureRandom();
  private static final int TOKEN_BYTES = 32;

  /**
   * The outcome.
   *
   * @param warnings those that the change has brought about
   */
  public record Issued(String token, List<Fault> warnings) {}

  /**
   * Makes a token and writes its digest to {@code file}, which is changed whole or not at all.
   *
   * @throws ModelException if the model would have an error
   * @throws EditException if the change cannot be made
   */
  public Issued writeTo(Path file) {
    var secret = new byte[TOKEN_BYTES];
    RANDOM.nextBytes(secret);
    var token = "fg_" + Base64.getUrlEncoder().withoutPadding().encodeToString(secret);
    var warnings = new ArrayList<Fault>();
    TextFile.rewrite(file, text -> checked(file.toString(), text, Digests.sha256(token), warnings));
    return new Issued(token, List.copyOf(warnings));
  }

  /** The model may have an error beforehand, since that may be the digest that this replaces. */
  private String checked(String fileName, String text, String digest, List<Fault> warnings) {
    var before = ModelFile.check(fileName, text);
    var model = before.model();
    if (model != null && role != null && model.roles().declared(role).isEmpty()) {
      var roles = model.roles().all().stream().map(Role::name).toList();
      throw new EditException(
          "%s has no role %s. %s"
              .formatted(fileName, Names.quote(role), Names.suggest(role, roles)));
    }
    String edited;
    try {
      edited = edit(text, digest);
    } catch (YamlEngineException e) {
      throw new ModelException(before.faults());
    }
    var after = ModelFile.check(fileName, edited);
    if (after.model() == null) {
      throw new ModelException(after.faults().stream().filter(Fault::isError).toList());
    }
    var known = before.faults().stream().map(Fault::message).toList();
    after.faults().stream()
        .filter(fault -> !known.contains(fault.message()))
        .forEach(warnings::add);
    return edited;
  }

  private String edit(String text, String digest) {
    var editor = new YamlEditor(text);
    if (editor.has(path())) {
      attributes.forEach((name, value) -> editor.set(path("attributes", name), value));
      Json.object("role", role, "tenant", tenant, "tokenSha256", digest)
          .forEach((key, value) -> editor.set(path(key), value));
    } else if (role == null) {
      throw new EditException(Names.quote(actor) + " is a new actor, so it needs a role.");
    } else {
      var given = attributes.isEmpty() ? null : attributes;
      editor.set(
          path(),
          Json.object("role", role, "tenant", tenant, "attributes", given, "tokenSha256", digest));
    }
    return editor.toString();
  }

  private List<Step> path(String... within) {
    return Stream.concat(
            Stream.of(new Step("actors", false), new Step(actor, true)),
            Stream.of(within).map(name -> new Step(name, false)))
        .toList();
  }
}
