package dev.foundgine.intent;

import dev.foundgine.answer.Refusal;
import dev.foundgine.model.Claims;
import dev.foundgine.model.Member;
import dev.foundgine.model.Model;
import dev.foundgine.model.Type;
import dev.foundgine.syntax.Names;
import dev.foundgine.syntax.SyntaxException;
import dev.foundgine.value.ValueReader;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.HashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads a request's {@code claims}. */
public final class ClaimsReader {
  private static final int LONGEST_RECORD = 2_000;

  private final Model model;
  private final Set<String> declared = new TreeSet<>();

  public ClaimsReader(Model model) {
    this.model = model;
    model.entities().all().stream()
        .flatMap(entity -> entity.members(Member.Stored.class).stream())
        .map(Member.Stored::claim)
        .filter(Objects::nonNull)
        .forEach(declared::add);
  }

  /**
   * Reads claims, and checks that those which are {@code required} are among them.
   *
   * @throws Refusal for a claim that would not narrow, or that nothing would heed
   */
  public Claims read(@Nullable Object given, Set<String> required) {
    var claims = given == null ? Claims.NONE : read(IntentReader.unstringify("claims", given));
    for (var name : required) {
      if (!claims.forTheRecord().containsKey(name)) {
        throw Refusal.denied(
            "claim_required",
            "claims." + name,
            "This request has to carry a '" + name + "'.",
            "Add \"claims\": {\"" + name + "\": \"…\"}.");
      }
    }
    return claims;
  }

  private Claims read(@Nullable Object given) {
    if (!(given instanceof Map<?, ?> members)) {
      throw Refusal.invalid(
          "wrong_shape",
          "claims",
          "'claims' is an object.",
          "For example: {\"scope\": \"read-only\", \"maxRows\": 10}.");
    }
    members.keySet().stream()
        .map(String::valueOf)
        .filter(key -> Claims.OF_IDENTITY.contains(Names.normalize(key)))
        .forEach(
            key -> {
              throw Envelope.identityInRequest("claims." + key);
            });
    boolean readOnly = false;
    int maxRows = Integer.MAX_VALUE;
    Instant notAfter = null;
    var values = new TreeMap<String, Object>();
    var forTheRecord = new TreeMap<String, String>();
    var seen = new HashSet<String>();
    for (var member : members.entrySet()) {
      var name = Names.normalize(member.getKey().toString());
      var path = "claims." + member.getKey();
      var value = member.getValue();
      if (value == null || !seen.add(name)) {
        throw Refusal.invalid(
            "bad_value",
            path,
            "A claim is given once, with a value.",
            "Give it one, or leave it out.");
      }
      switch (name) {
        case "scope" -> readOnly = requireReadOnly(value, path);
        case "maxrows" -> maxRows = atLeastOne((Integer) convert(Type.INT, value, path), path);
        case "notafter" ->
            notAfter = ((OffsetDateTime) convert(Type.INSTANT, value, path)).toInstant();
        case "reason" -> forTheRecord.put("reason", remark(value, path));
        case "changeticket" -> forTheRecord.put("changeTicket", remark(value, path));
        default -> values.put(requireDeclared(name, path), value);
      }
    }
    return new Claims(readOnly, maxRows, notAfter, values, forTheRecord);
  }

  private static boolean requireReadOnly(Object scope, String path) {
    if (!Names.normalize(scope.toString()).equals("readonly")) {
      throw Refusal.invalid(
          "bad_value",
          path,
          "A scope can only narrow a request.",
          "Send \"read-only\", or leave it out.");
    }
    return true;
  }

  private static int atLeastOne(int rows, String path) {
    if (rows < 1) {
      throw Refusal.invalid("bad_value", path, "'maxRows' is a number of rows, from 1.", null);
    }
    return rows;
  }

  private String remark(Object value, String path) {
    var text = (String) convert(Type.TEXT, value, path);
    if (text.isBlank() || text.length() > LONGEST_RECORD) {
      throw Refusal.invalid(
          "bad_value",
          path,
          "This claim is a text of 1 to " + LONGEST_RECORD + " characters.",
          null);
    }
    return text;
  }

  private String requireDeclared(String name, String path) {
    if (!declared.contains(name)) {
      var known =
          Stream.concat(
                  Stream.of("scope", "maxRows", "notAfter", "reason", "changeTicket"),
                  declared.stream())
              .toList();
      throw Refusal.invalid(
          "unknown_claim",
          path,
          "There is no such claim, so it would narrow nothing.",
          Names.suggest(name, known));
    }
    return name;
  }

  private Object convert(Type type, Object value, String path) {
    try {
      return ValueReader.read(type, value, model.timeZone());
    } catch (SyntaxException e) {
      throw Refusal.invalid("bad_value", path, e.getMessage(), null);
    }
  }
}
