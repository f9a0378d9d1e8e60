package dev.foundgine.cli;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.JWSHeader;
import com.nimbusds.jose.crypto.ECDSASigner;
import com.nimbusds.jose.jwk.Curve;
import com.nimbusds.jose.jwk.ECKey;
import com.nimbusds.jose.jwk.JWKSet;
import com.nimbusds.jose.jwk.gen.ECKeyGenerator;
import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.jwt.SignedJWT;
import dev.foundgine.syntax.Digests;
import dev.foundgine.syntax.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Date;
import java.util.Map;

/**
 * A database for the tests of operations. Whatever must stay out of a server's outputs holds {@link
 * #MARK}. While a session holds advisory lock 1, a read of Held and a write of Note wait inside
 * their statements.
 */
final class Notes {
  static final String MARK = "zq7mark";
  static final String TOKEN = MARK + "-token";

  static final String SQL =
      """
      CREATE TABLE notes (shop text NOT NULL, id int PRIMARY KEY, title text NOT NULL UNIQUE,
                          secret text, stars int CHECK (stars < 100));
      INSERT INTO notes VALUES ('north', 1, 'zq7mark red one', 'zq7mark', 1),
                               ('north', 2, 'zq7mark red two', 'zq7mark', 2);
      CREATE FUNCTION let_through() RETURNS boolean LANGUAGE plpgsql AS $$
      BEGIN
        WHILE NOT pg_try_advisory_xact_lock_shared(1) LOOP PERFORM pg_sleep(0.02); END LOOP;
        RETURN true;
      END $$;
      CREATE VIEW held AS SELECT shop, id, title FROM notes WHERE let_through();
      CREATE FUNCTION hold() RETURNS trigger LANGUAGE plpgsql AS $$
      BEGIN
        PERFORM let_through();
        IF NEW.stars = 13 THEN RAISE 'Unlucky %', NEW.title; END IF;
        RETURN NEW;
      END $$;
      CREATE TRIGGER hold BEFORE INSERT ON notes FOR EACH ROW EXECUTE FUNCTION hold();
      """;

  static final String MODEL =
      """
      version: 1
      limits: {timeout: 60s, requestBytes: 20000}
      auth:
        jwt: {issuer: "https://login.example.com", audience: notes, jwks: keys.json}
      entities:
        Note:
          table: notes
          key: id
          tenant: shop
          label: title
          fields: {shop: text, id: int, title: text, secret: text, stars: int}
        Held: {table: held, key: id, tenant: shop, fields: {shop: text, id: int, title: text}}
      capabilities:
        find_note:
          description: Finds a note by its title.
          arguments: {title: text}
          intent: {resource: note, select: [id], where: {title: {eq: $title}}}
      actors:
        ann: {role: writer, tenant: north, attributes: {pin: zq7mark}, tokenSha256: %s}
        gus: {role: guest, tenant: north, tokenSha256: %s}
      roles:
        guest: {read: {Note: [id]}}
        writer:
          capabilities: [find_note]
          write:
            Note:
              create: [id, title, stars]
              update: [title, stars]
              approval: {when: "id > 9000", by: [guest]}
          read:
            Held: all
            Note:
              fields: [id, title, stars]
              where: "id > 0"
      """
          .formatted(Digests.sha256(TOKEN), Digests.sha256(TOKEN + "-gus"));

  private static final ECKey KEY = key();

  private Notes() {}

  /** Writes the model and the issuer's keys, and gives the model's file. */
  static Path writeTo(Path folder) throws IOException {
    Files.writeString(folder.resolve("keys.json"), new JWKSet(KEY).toString());
    return Files.writeString(folder.resolve("notes.yaml"), MODEL);
  }

  @SuppressWarnings("JavaUtilDate")
  static String jwt(String subject) throws JOSEException {
    var jwt =
        new SignedJWT(
            new JWSHeader(JWSAlgorithm.ES256),
            new JWTClaimsSet.Builder()
                .issuer("https://login.example.com")
                .audience("notes")
                .subject(subject)
                .claim("role", "writer")
                .claim("tenant", "north")
                .expirationTime(Date.from(Instant.now().plusSeconds(3600)))
                .build());
    jwt.sign(new ECDSASigner(KEY));
    return jwt.serialize();
  }

  /** JSON that is written with single quotes. */
  static String json(String text) {
    return text.replace('\'', '"');
  }

  static String toolCall(String tool, String arguments) {
    return json(
        "{'jsonrpc': '2.0', 'id': 1, 'method': 'tools/call', 'params': {'name': '%s', 'arguments': %s}}"
            .formatted(tool, arguments));
  }

  static String graphql(String document) {
    return Json.text(Map.of("query", json(document)));
  }

  private static ECKey key() {
    try {
      return new ECKeyGenerator(Curve.P_256).generate();
    } catch (JOSEException e) {
      throw new AssertionError(e);
    }
  }
}
