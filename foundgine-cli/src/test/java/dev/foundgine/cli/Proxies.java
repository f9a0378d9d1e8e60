package dev.foundgine.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpClient;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.CertificateFactory;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;

/** nginx and PgBouncer, as {@code docs/deployment.md} sets them up but for addresses and paths. */
final class Proxies implements AutoCloseable {
  /** The header that says which server answered. */
  static final String UPSTREAM = "X-Upstream";

  /** What a distribution's nginx.conf has around a site, for one process that needs no rights. */
  private static final String AROUND_THE_SITE =
      """
      daemon off; master_process off; pid nginx.pid; error_log stderr;
      events {}
      http {
        access_log off;
        client_body_temp_path temp; proxy_temp_path temp; fastcgi_temp_path temp;
        uwsgi_temp_path temp; scgi_temp_path temp;
        add_header %s $upstream_addr always;
        %s
      }
      """;

  private final Path folder;
  private final List<Process> processes = new ArrayList<>();

  Proxies(Path folder) throws IOException {
    // Under root, PgBouncer runs as nobody.
    this.folder =
        Files.setPosixFilePermissions(folder, PosixFilePermissions.fromString("rwxr-xr-x"));
  }

  static boolean areInstalled() {
    return Stream.of("nginx", "pgbouncer", "openssl").allMatch(name -> program(name).isPresent());
  }

  private static Optional<String> program(String name) {
    return Stream.of((System.getenv("PATH") + ":/usr/sbin").split(":", -1))
        .map(directory -> Path.of(directory, name))
        .filter(Files::isExecutable)
        .map(Path::toString)
        .findFirst();
  }

  /** Starts a pooler in front of a database, and gives its port. */
  int pgbouncer(int databasePort, String user, String password)
      throws IOException, InterruptedException {
    int port = freePort();
    var users =
        Files.writeString(
            folder.resolve("userlist.txt"), "\"%s\" \"%s\"\n".formatted(user, password));
    var settings =
        Manual.blocks("deployment.md", "ini")
                .replace("port=5432", "port=" + databasePort)
                .replace("10.0.1.1", "127.0.0.1")
                .replace("listen_port = 6432", "listen_port = " + port)
                .replace("/etc/pgbouncer/userlist.txt", users.toString())
            + "unix_socket_dir =\n"
            + (System.getProperty("user.name").equals("root") ? "user = nobody\n" : "");
    awaitPort(start("pgbouncer", write(port + ".ini", settings)), port);
    return port;
  }

  /** Starts a balancer in front of two servers, and gives its URL. */
  URI nginx(String firstUrl, String secondUrl) throws IOException, InterruptedException {
    var certify =
        "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=test -addext subjectAltName=IP:127.0.0.1 -keyout key.pem -out fullchain.pem";
    assertThat(start("openssl", certify.split(" ", -1)).waitFor()).as(log()).isZero();
    int port = freePort();
    var site =
        Manual.blocks("deployment.md", "nginx")
            .replace("10.0.0.1:8080", URI.create(firstUrl).getAuthority())
            .replace("10.0.0.2:8080", URI.create(secondUrl).getAuthority())
            .replace("listen 443", "listen 127.0.0.1:" + port)
            .replace("/etc/nginx/tls", folder.toString());
    var file = write("nginx.conf", AROUND_THE_SITE.formatted(UPSTREAM, site));
    awaitPort(start("nginx", "-p", folder.toString(), "-e", "stderr", "-c", file), port);
    return URI.create("https://127.0.0.1:" + port);
  }

  /** A client that trusts the balancer's certificate. */
  HttpClient client() throws IOException, GeneralSecurityException {
    var trusted = KeyStore.getInstance(KeyStore.getDefaultType());
    trusted.load(null, null);
    try (var pem = Files.newInputStream(folder.resolve("fullchain.pem"))) {
      trusted.setCertificateEntry(
          "nginx", CertificateFactory.getInstance("X.509").generateCertificate(pem));
    }
    var trust = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
    trust.init(trusted);
    var tls = SSLContext.getInstance("TLS");
    tls.init(null, trust.getTrustManagers(), null);
    return HttpClient.newBuilder().proxy(HttpClient.Builder.NO_PROXY).sslContext(tls).build();
  }

  private String write(String name, String settings) throws IOException {
    assertThat(settings).as("every address is on loopback").doesNotContain("10.0.");
    return Files.writeString(folder.resolve(name), settings).toString();
  }

  private Process start(String name, String... arguments) throws IOException {
    var command = new ArrayList<>(List.of(program(name).orElseThrow()));
    command.addAll(List.of(arguments));
    processes.add(
        new ProcessBuilder(command)
            .directory(folder.toFile())
            .redirectErrorStream(true)
            .redirectOutput(ProcessBuilder.Redirect.appendTo(folder.resolve("log").toFile()))
            .start());
    return processes.getLast();
  }

  private void awaitPort(Process process, int port) throws IOException, InterruptedException {
    while (process.isAlive()) {
      try {
        new Socket(InetAddress.getLoopbackAddress(), port).close();
        return;
      } catch (IOException notYet) {
        Thread.sleep(10);
      }
    }
    throw new AssertionError("It did not start: " + log());
  }

  private String log() throws IOException {
    return Files.readString(folder.resolve("log"));
  }

  private static int freePort() throws IOException {
    try (var free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      return free.getLocalPort();
    }
  }

  @Override
  public void close() {
    processes.forEach(process -> process.destroyForcibly().onExit().join());
  }
}
