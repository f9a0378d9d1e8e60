package dev.foundgine.postgres.connection;

import io.vertx.core.buffer.Buffer;
import io.vertx.core.net.ClientSSLOptions;
import io.vertx.core.net.PemKeyCertOptions;
import io.vertx.core.net.PemTrustOptions;
import io.vertx.pgclient.ChannelBinding;
import io.vertx.pgclient.PgConnectOptions;
import io.vertx.pgclient.SslMode;
import io.vertx.pgclient.SslNegotiation;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Optional;

/** A URL as the driver's options. The driver's own reading of a URL is not libpq's. */
final class ConnectOptions {
  private static final String SYSTEM_ROOTS = "system";

  private ConnectOptions() {}

  /** The ways to connect that the URL's {@code sslmode} allows, in the order to try them. */
  static List<PgConnectOptions> of(DatabaseUrl url) {
    boolean systemRoots = url.parameter("sslrootcert").equals(Optional.of(SYSTEM_ROOTS));
    var mode = url.parameter("sslmode").orElse(systemRoots ? "verify-full" : "prefer");
    if (systemRoots && !List.of("verify-full", "disable").contains(mode)) {
      throw new DatabaseException(
          "sslrootcert=system trusts anyone's certificate unless its name is checked."
              + " Use sslmode=verify-full.");
    }
    if (url.parameter("channel_binding").equals(Optional.of("require"))) {
      if (mode.equals("disable") || url.isUnixSocket()) {
        throw new DatabaseException("channel_binding=require needs TLS, which this URL rules out.");
      }
      return List.of(encrypted(url, mode, systemRoots));
    }
    return switch (url.isUnixSocket() ? "disable" : mode) {
      case "disable" -> List.of(plain(url));
      case "allow" -> List.of(plain(url), encrypted(url, mode, systemRoots));
      case "prefer" -> List.of(encrypted(url, mode, systemRoots), plain(url));
      default -> List.of(encrypted(url, mode, systemRoots));
    };
  }

  private static PgConnectOptions plain(DatabaseUrl url) {
    // Poolers refuse most start-up settings; the rest are in Session.
    var startup = new HashMap<String, String>();
    startup.put("client_encoding", "UTF8");
    startup.put("application_name", url.parameter("application_name").orElse("foundgine"));
    url.parameter("options").ifPresent(options -> startup.put("options", options));
    return new PgConnectOptions()
        .setHost(url.host())
        .setPort(url.port())
        .setUser(url.user())
        .setPassword(url.parameter("password").orElse(""))
        .setDatabase(url.database())
        .setProperties(startup)
        .setChannelBinding(ChannelBinding.of(url.parameter("channel_binding").orElse("prefer")))
        .setSslMode(SslMode.DISABLE);
  }

  private static PgConnectOptions encrypted(DatabaseUrl url, String mode, boolean systemRoots) {
    var tls =
        new ClientSSLOptions()
            .setHostnameVerificationAlgorithm(mode.equals("verify-full") ? "HTTPS" : "");
    if (!systemRoots) {
      var roots = file(url, "sslrootcert", "root.crt");
      if (roots.isEmpty() && mode.startsWith("verify")) {
        throw new DatabaseException(
            "sslmode=%s needs the certificate of an authority to trust. Add sslrootcert=FILE to the URL, or sslrootcert=system for a public one."
                .formatted(mode));
      }
      // As in libpq, a root certificate is checked against in every mode once there is one.
      roots.ifPresentOrElse(
          pem -> tls.setTrustOptions(new PemTrustOptions().addCertValue(pem)),
          () -> tls.setTrustAll(true));
    }
    var certificate = file(url, "sslcert", "postgresql.crt");
    if (certificate.isPresent()) {
      var key =
          file(url, "sslkey", "postgresql.key")
              .orElseThrow(
                  () ->
                      new DatabaseException("sslcert needs its key. Add sslkey=FILE to the URL."));
      tls.setKeyCertOptions(
          new PemKeyCertOptions().setCertValue(certificate.get()).setKeyValue(key));
    }
    boolean direct = url.parameter("sslnegotiation").equals(Optional.of("direct"));
    return plain(url)
        .setSslMode(SslMode.REQUIRE)
        .setSslOptions(tls)
        .setSslNegotiation(direct ? SslNegotiation.DIRECT : SslNegotiation.POSTGRES);
  }

  /** The file that {@code parameter} names, or else the one in libpq's usual place. */
  private static Optional<Buffer> file(DatabaseUrl url, String parameter, String usualName) {
    var usual = Path.of(System.getProperty("user.home"), ".postgresql", usualName);
    return url.parameter(parameter)
        .map(Path::of)
        .or(() -> Optional.of(usual).filter(Files::exists))
        .map(
            path -> {
              try {
                var pem = Buffer.buffer(Files.readAllBytes(path));
                if (!pem.toString().contains("-----BEGIN ")) {
                  throw new DatabaseException(
                      "The TLS file %s (%s) is not in PEM form.".formatted(path, parameter));
                }
                return pem;
              } catch (IOException e) {
                throw new DatabaseException(
                    "The TLS file %s (%s) cannot be read.".formatted(path, parameter), e);
              }
            });
  }
}
