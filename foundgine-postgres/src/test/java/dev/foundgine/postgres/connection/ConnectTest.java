package dev.foundgine.postgres.connection;

import static dev.foundgine.postgres.connection.Connections.open;
import static dev.foundgine.postgres.connection.Connections.value;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.foundgine.embedded.EmbeddedDatabase;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.UnknownHostException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.security.KeyStore;
import java.util.Base64;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Getting a connection, from a server of this test's own whose certificate names localhost. */
class ConnectTest {
  private static final String ENCRYPTED =
      "SELECT ssl FROM pg_stat_ssl WHERE pid = pg_backend_pid()";

  @TempDir static Path folder;
  private static EmbeddedDatabase server;
  private static String superuser;

  @BeforeAll
  static void start() throws Exception {
    Files.setPosixFilePermissions(folder, PosixFilePermissions.fromString("rwxrwxrwx"));
    server = EmbeddedDatabase.start(Map.of("unix_socket_directories", folder.toString()));
    superuser = server.createDatabase("");
    certify("localhost");
    certify("bycert");
    Files.writeString(folder.resolve("junk.crt"), "not a certificate");
    Files.writeString(
        folder.resolve("rules"),
        """
        local all all scram-sha-256
        hostssl all bycert all cert
        hostssl all tlsonly all scram-sha-256
        hostnossl all plainonly all scram-sha-256
        host all postgres,anyhow all scram-sha-256
        """);
    server.execute(
        superuser,
        """
        CREATE USER anyhow PASSWORD 'p+w'; CREATE USER bycert;
        CREATE USER tlsonly PASSWORD 'p+w'; CREATE USER plainonly PASSWORD 'p+w';
        COPY (SELECT) TO PROGRAM 'cat; umask 077; cp @/localhost.crt server.crt; cp @/bycert.crt .
          cp @/localhost.key server.key; cp @/rules pg_hba.conf
          (echo ssl = on; echo "ssl_ca_file = ''bycert.crt''") >> postgresql.conf'
        """
            .replace("@", folder.toString()));
    server.restart();
  }

  @AfterAll
  static void stop() {
    server.close();
  }

  /** Writes a self-signed NAME.crt and its NAME.key. */
  private static void certify(String name) throws Exception {
    var store = folder.resolve(name + ".p12");
    var keytool = Path.of(System.getProperty("java.home"), "bin", "keytool");
    var arguments = " -genkeypair -keyalg RSA -keysize 2048 -storepass secret -alias a -dname CN=";
    new ProcessBuilder((keytool + arguments + name + " -keystore " + store).split(" "))
        .start()
        .waitFor();
    var keys = KeyStore.getInstance(store.toFile(), "secret".toCharArray());
    pem(name + ".crt", "CERTIFICATE", keys.getCertificate("a").getEncoded());
    pem(name + ".key", "PRIVATE KEY", keys.getKey("a", "secret".toCharArray()).getEncoded());
  }

  private static void pem(String file, String kind, byte[] bytes) throws IOException {
    Files.writeString(
        folder.resolve(file),
        "-----BEGIN %s-----\n%s\n-----END %s-----\n"
            .formatted(kind, Base64.getMimeEncoder().encodeToString(bytes), kind));
  }

  private static String url(String login, String query) {
    return "postgresql://%s:%d/postgres?%s"
        .formatted(login, server.port(), query.replace("~", folder.toString()));
  }

  @ParameterizedTest
  @CsvSource({
    "anyhow:p+w@127.0.0.1,    '',                                              true",
    "anyhow:p+w@127.0.0.1,    sslmode=disable,                                 false",
    "anyhow:p+w@127.0.0.1,    sslmode=allow,                                   false",
    "tlsonly:p+w@127.0.0.1,   sslmode=allow,                                   true",
    "anyhow:p+w@127.0.0.1,    sslmode=prefer,                                  true",
    "plainonly:p+w@127.0.0.1, sslmode=prefer,                                  false",
    "anyhow:p+w@127.0.0.1,    sslmode=require&channel_binding=require,         true",
    "anyhow:p+w@127.0.0.1,    sslmode=verify-ca&sslrootcert=~/localhost.crt,   true",
    "anyhow:p+w@localhost,    sslmode=verify-full&sslrootcert=~/localhost.crt, true",
    "bycert@127.0.0.1,        sslcert=~/bycert.crt&sslkey=~/bycert.key,        true",
    "anyhow:p+w@,             host=~&sslmode=require,                          false"
  })
  void connects(String login, String query, boolean encrypted) {
    var database = open(url(login, query));

    assertThat(value(database, true, ENCRYPTED)).isEqualTo(encrypted);
    database.close().await();
  }

  @ParameterizedTest
  @CsvSource({
    "anyhow:p+w@127.0.0.1,     sslmode=verify-full&sslrootcert=~/localhost.crt, TLS failed",
    "anyhow:p+w@localhost,     sslmode=verify-ca&sslrootcert=~/bycert.crt,      TLS failed",
    "anyhow:p+w@localhost,     sslmode=require&sslrootcert=~/bycert.crt,        TLS failed",
    "anyhow:p+w@localhost,     sslrootcert=system,                              TLS failed",
    "anyhow:p+w@localhost,     sslmode=require&sslrootcert=system,              verify-full",
    "anyhow:p+w@localhost,     sslmode=verify-full,                             sslrootcert=FILE",
    "anyhow:p+w@localhost,     sslmode=verify-ca&sslrootcert=~/none.crt,        none.crt",
    "anyhow:p+w@localhost,     sslmode=verify-ca&sslrootcert=~/junk.crt,        junk.crt",
    "anyhow:p+w@localhost,     sslmode=disable&channel_binding=require,         channel_binding",
    "tlsonly:p+w@localhost,    sslmode=disable,                                 no encryption",
    "bycert@localhost,         sslmode=require,                                 client certificate",
    "anyhow:p+wrong@localhost, '',                                              wrong password",
    "tlsonly:p+wrong@localhost,sslmode=prefer,                                  wrong password",
    "tlsonly:p+wrong@localhost,sslmode=allow,                                   wrong password",
    "anyhow@localhost,         '',                                              PGPASSWORD",
    "anyhow:p+w@localhost,     dbname=nope,                                     no such database",
    "anyhow:p+w@,              host=~/none,                                     is running"
  })
  void saysWhyItCannot(String login, String query, String cause) {
    assertThatThrownBy(() -> open(url(login, query)))
        .isInstanceOf(DatabaseException.class)
        .hasMessageContaining(cause)
        .hasMessageNotContaining("p+w");
  }

  @Test
  void requireRefusesAServerWithoutTls() {
    var plain = EmbeddedDatabase.shared().createDatabase("");

    assertThatThrownBy(() -> open(plain + "?sslmode=require"))
        .hasMessageContaining("does not offer TLS");
  }

  @Test
  void givesUpOnAServerThatSaysNothing() throws IOException {
    try (var silent = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      var url = "postgresql://127.0.0.1:" + silent.getLocalPort() + "/db?connect_timeout=1";

      assertThatThrownBy(() -> open(url)).hasMessageContaining("no answer in 1 s");
    }
  }

  @Test
  void namesAnUnknownHost() {
    var url = DatabaseUrl.parse("postgresql://a:secret@db.invalid/shop");

    assertThat(Diagnosis.of(url, new UnknownHostException()))
        .hasMessageStartingWith("Cannot connect to postgresql://a@db.invalid:5432/shop: unknown");
  }

  @Test
  void failsWhileTheServerIsDownAndRecoversByItself() {
    var database = open(superuser);
    assertThat(database.ping().await()).isTrue();

    server.stop();
    try {
      assertThat(database.ping().await()).isFalse();
      assertThatThrownBy(() -> value(database, false, "1"))
          .isInstanceOf(DatabaseException.class)
          .hasMessageContaining("connection refused");
    } finally {
      server.restart();
    }

    assertThat(value(database, true, "1")).isEqualTo(1);
    assertThat(value(database, false, "2")).isEqualTo(2);
    database.close().await();
  }
}
