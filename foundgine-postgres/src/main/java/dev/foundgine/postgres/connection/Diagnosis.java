package dev.foundgine.postgres.connection;

import io.vertx.pgclient.PgException;
import java.net.ConnectException;
import java.net.SocketException;
import java.net.UnknownHostException;
import java.security.GeneralSecurityException;
import java.util.Objects;
import java.util.concurrent.TimeoutException;
import java.util.stream.Stream;
import javax.net.ssl.SSLException;

/** Says why a connection could not be made, and what to try. */
final class Diagnosis {
  private Diagnosis() {}

  static DatabaseException of(DatabaseUrl url, Throwable failure) {
    return failure instanceof DatabaseException known
        ? known
        : new DatabaseException("Cannot connect to " + url + ": " + cause(url, failure), failure);
  }

  /** Whether nothing answered, so that trying with or without TLS makes no difference. */
  static boolean isUnreachable(Throwable failure) {
    return has(failure, ConnectException.class)
        || has(failure, UnknownHostException.class)
        || has(failure, TimeoutException.class);
  }

  static boolean isTlsDeclined(Throwable failure) {
    return message(failure).contains("does not handle SSL");
  }

  private static String cause(DatabaseUrl url, Throwable failure) {
    if (failure instanceof PgException refusal) {
      return refusal(url, refusal);
    }
    if (has(failure, UnknownHostException.class)) {
      return "unknown host. Check its spelling.";
    }
    if (has(failure, TimeoutException.class)) {
      return "no answer in %d s. Check the host, the port and any firewall, or raise connect_timeout."
          .formatted(url.connectTimeout().toSeconds());
    }
    if (isTlsDeclined(failure)) {
      return "the server does not offer TLS, which sslmode asks for.";
    }
    // The driver drops the reason.
    if (message(failure).equals("SSL handshake failed")) {
      return "TLS failed. Check that the server's certificate is signed by one in sslrootcert, has"
          + " not expired and, for verify-full, names this host.";
    }
    if (has(failure, SSLException.class) || has(failure, GeneralSecurityException.class)) {
      return "TLS failed (%s). Check sslrootcert, sslcert and sslkey.".formatted(message(failure));
    }
    if (has(failure, SocketException.class)) {
      return "%s. Check that PostgreSQL is running and listens there."
          .formatted(
              message(failure).contains("refused") ? "connection refused" : message(failure));
    }
    if (!url.hasPassword() && message(failure).contains("password")) {
      return noPassword();
    }
    return message(failure) + ". Check the URL, and that it leads to PostgreSQL.";
  }

  private static String refusal(DatabaseUrl url, PgException refusal) {
    return switch (refusal.getSqlState()) {
      case "28P01" -> url.hasPassword() ? "wrong password, or no such user." : noPassword();
      case "3D000" -> "no such database.";
      default -> "the server says: " + refusal.getErrorMessage() + ".";
    };
  }

  private static String noPassword() {
    return "the server asks for a password. Put it in the URL or in PGPASSWORD.";
  }

  private static boolean has(Throwable failure, Class<? extends Throwable> kind) {
    return causes(failure).anyMatch(kind::isInstance);
  }

  private static String message(Throwable failure) {
    return causes(failure)
        .map(Throwable::getMessage)
        .filter(Objects::nonNull)
        .reduce((outer, inner) -> inner)
        .orElse(failure.getClass().getSimpleName());
  }

  private static Stream<Throwable> causes(Throwable failure) {
    return Stream.iterate(failure, Objects::nonNull, Throwable::getCause);
  }
}
