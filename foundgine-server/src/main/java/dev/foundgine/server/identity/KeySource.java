package dev.foundgine.server.identity;

import com.nimbusds.jose.jwk.JWKSet;
import com.nimbusds.jose.util.DefaultResourceRetriever;
import com.nimbusds.jose.util.ResourceRetriever;
import dev.foundgine.syntax.Json;
import dev.foundgine.syntax.Names;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.text.ParseException;
import org.jspecify.annotations.Nullable;

/**
 * Where an issuer's public keys are.
 *
 * @param jwks a file or URL; null to follow the issuer's discovery document
 */
record KeySource(String issuer, @Nullable String jwks) {
  private static final int TIMEOUT_MILLIS = 3_000;
  private static final int MOST_BYTES = 1 << 20;
  private static final ResourceRetriever WEB =
      new DefaultResourceRetriever(TIMEOUT_MILLIS, TIMEOUT_MILLIS, MOST_BYTES);

  /** Reads the keys, and blocks while it does. */
  JWKSet load() throws IOException, ParseException {
    var document =
        jwks == null || jwks.contains("://")
            ? get(jwks == null ? discover() : jwks)
            : Json.parse(Files.readAllBytes(Path.of(jwks)));
    return JWKSet.parse(Json.text(document)).toPublicJWKSet();
  }

  /** OpenID Connect and RFC 8414 each have their own place for the same document. */
  private String discover() throws IOException {
    var base = URI.create(issuer.replaceAll("/$", ""));
    Object document;
    try {
      document = get(base + "/.well-known/openid-configuration");
    } catch (FileNotFoundException e) {
      document = get(base.resolve("/.well-known/oauth-authorization-server") + base.getRawPath());
    }
    var metadata = Json.asObject(document);
    if (issuer.equals(metadata.get("issuer")) && metadata.get("jwks_uri") instanceof String url) {
      return url;
    }
    throw new IOException("its discovery document names another issuer, or no jwks_uri");
  }

  private static @Nullable Object get(String url) throws IOException {
    var uri = URI.create(url);
    boolean local = String.valueOf(uri.getHost()).matches(LoopbackGuard.HOSTS);
    if (!"https".equals(uri.getScheme()) && !(local && "http".equals(uri.getScheme()))) {
      throw new IOException(
          Names.quote(url) + " is not https, so the keys could be swapped on their way");
    }
    return Json.parse(WEB.retrieveResource(uri.toURL()).getContent());
  }
}
