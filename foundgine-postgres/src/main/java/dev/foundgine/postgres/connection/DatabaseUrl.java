package dev.foundgine.postgres.connection;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.foundgine.syntax.Names;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Where a database is and how to reach it: a libpq URL, completed by libpq's variables. */
public final class DatabaseUrl {
  private static final String ADDRESS = "(?:\\[[^\\]/@,]+]|[^:/?@,\\[]*)(?::\\d*)?";
  private static final Pattern SHAPE =
      Pattern.compile(
          "(?is)postgres(?:ql)?://(?:(?<user>[^:/?]*)(?::(?!\\d*\\?\\w+=)(?<password>[^/]*))?@)?"
              + "(?<addresses>%1$s(?:,%1$s){0,99})".formatted(ADDRESS)
              + "(?:/(?<dbname>[^?@]*))?(?:\\?(?<query>.*))?");
  private static final String FORM =
      "Write it as postgresql://user:password@host:port/database, and"
          + " percent-encode any of / ? @ % in a name or password.";

  /** Each parameter, and the environment variable that stands in for it. */
  private static final Map<String, String> VARIABLES =
      Map.ofEntries(
          Map.entry("host", "PGHOST"),
          Map.entry("port", "PGPORT"),
          Map.entry("dbname", "PGDATABASE"),
          Map.entry("user", "PGUSER"),
          Map.entry("password", "PGPASSWORD"),
          Map.entry("sslmode", "PGSSLMODE"),
          Map.entry("sslrootcert", "PGSSLROOTCERT"),
          Map.entry("sslcert", "PGSSLCERT"),
          Map.entry("sslkey", "PGSSLKEY"),
          Map.entry("sslnegotiation", "PGSSLNEGOTIATION"),
          Map.entry("channel_binding", "PGCHANNELBINDING"),
          Map.entry("connect_timeout", "PGCONNECT_TIMEOUT"),
          Map.entry("application_name", "PGAPPNAME"),
          Map.entry("options", "PGOPTIONS"),
          Map.entry("target_session_attrs", "PGTARGETSESSIONATTRS"),
          Map.entry("pool_size", "FOUNDGINE_POOL_SIZE"));

  private static final Map<String, List<String>> CHOICES =
      Map.of(
          "sslmode", List.of("disable", "allow", "prefer", "require", "verify-ca", "verify-full"),
          "sslnegotiation", List.of("postgres", "direct"),
          "channel_binding", List.of("disable", "prefer", "require"),
          "target_session_attrs",
              List.of("any", "read-write", "read-only", "primary", "standby", "prefer-standby"));

  private final Map<String, String> parameters;
  private final List<String> queryKeys;
  private final List<String> hostNames;
  private final List<Integer> ports;
  private final int poolSize;
  private final Duration connectTimeout;

  private DatabaseUrl(Map<String, String> parameters, List<String> queryKeys) {
    this.parameters = Map.copyOf(parameters);
    this.queryKeys = queryKeys;
    this.hostNames = list(parameters, "host", "localhost");
    this.ports =
        list(parameters, "port", "5432").stream()
            .map(port -> number("port", port, 1, 65_535))
            .toList();
    if (ports.size() != 1 && ports.size() != hostNames.size()) {
      throw new DatabaseException(
          "The database URL needs one port for all its hosts, or one for each.");
    }
    this.poolSize = number("pool_size", parameters.getOrDefault("pool_size", "16"), 1, 1_000);
    int seconds =
        number("connect_timeout", parameters.getOrDefault("connect_timeout", "5"), 0, 3_600);
    this.connectTimeout = seconds == 0 ? Duration.ofHours(1) : Duration.ofSeconds(seconds);
  }

  /**
   * Reads {@code url}, and takes what it leaves out from PGPASSWORD and its kin.
   *
   * @throws DatabaseException if it is not a URL that can be used
   */
  public static DatabaseUrl parse(String url) {
    return parse(url, System.getenv());
  }

  static DatabaseUrl parse(String url, Map<String, String> environment) {
    var parts = SHAPE.matcher(url.strip());
    if (!parts.matches()) {
      // The URL is not quoted: a password could be anywhere in it.
      throw new DatabaseException("The database URL cannot be read. " + FORM);
    }
    var parameters = new HashMap<String, String>();
    VARIABLES.forEach((key, variable) -> put(parameters, key, environment.get(variable)));
    for (var key : List.of("user", "password", "dbname")) {
      put(parameters, key, decode(parts.group(key)));
    }
    putAddresses(parameters, parts.group("addresses"));
    var query = query(parts.group("query"));
    query.forEach((key, value) -> put(parameters, key, value));
    CHOICES.forEach(
        (key, choices) -> {
          var value = parameters.get(key);
          if (value != null && !choices.contains(value)) {
            throw new DatabaseException(
                "The database URL's %s is not known. %s"
                    .formatted(key, Names.suggest(value, choices)));
          }
        });
    return new DatabaseUrl(parameters, List.copyOf(query.keySet()));
  }

  /** As in libpq, {@code a:1,b:2} stands for {@code host=a,b&port=1,2}. */
  private static void putAddresses(Map<String, String> parameters, String addresses) {
    var hosts = new ArrayList<String>();
    var ports = new ArrayList<String>();
    for (var address : addresses.split(",", -1)) {
      var sides = address.split(":(?=\\d*$)", 2);
      hosts.add(decode(sides[0].replaceAll("^\\[|]$", "")));
      ports.add(sides.length == 2 ? sides[1] : "");
    }
    put(parameters, "host", String.join(",", hosts));
    if (!ports.stream().allMatch(String::isEmpty)) {
      put(parameters, "port", String.join(",", ports));
    }
  }

  private static List<String> list(Map<String, String> parameters, String key, String otherwise) {
    return Stream.of(parameters.getOrDefault(key, "").split(",", -1))
        .map(item -> item.isEmpty() ? otherwise : item)
        .toList();
  }

  private static Map<String, String> query(@Nullable String query) {
    var found = new TreeMap<String, String>();
    for (var pair : query == null ? new String[0] : query.split("&", -1)) {
      if (pair.isEmpty()) {
        continue;
      }
      var sides = pair.split("=", 2);
      if (sides.length < 2 || !sides[0].matches("\\w+")) {
        throw new DatabaseException(
            "The database URL's parameters are not of the form ?name=value&name=value. " + FORM);
      }
      if (pair.equals("ssl=true")) {
        found.put("sslmode", "require");
      } else if (VARIABLES.containsKey(sides[0])) {
        found.put(sides[0], decode(sides[1]));
      } else {
        throw new DatabaseException(
            "The database URL's parameter %s is not supported. %s"
                .formatted(
                    Names.quote(sides[0]),
                    Names.suggest(sides[0], VARIABLES.keySet().stream().sorted().toList())));
      }
    }
    return found;
  }

  private static void put(Map<String, String> parameters, String key, @Nullable String value) {
    if (value != null && !value.isEmpty()) {
      parameters.put(key, value);
    }
  }

  private static String decode(@Nullable String encoded) {
    if (encoded == null) {
      return "";
    }
    if (Pattern.compile("%(?!\\p{XDigit}{2})|%00").matcher(encoded).find()) {
      throw new DatabaseException(
          "The database URL has a % that is not followed by a character's code. Write it as %25.");
    }
    // Only in web forms does + mean a space.
    return URLDecoder.decode(encoded.replace("+", "%2B"), UTF_8);
  }

  private static String encode(String text) {
    return URLEncoder.encode(text, UTF_8).replace("+", "%20");
  }

  private static int number(String key, String text, int least, int most) {
    int number = text.matches("\\d{1,9}") ? Integer.parseInt(text) : -1;
    if (number < least || number > most) {
      throw new DatabaseException(
          "The database URL's %s must be a whole number from %d to %d."
              .formatted(key, least, most));
    }
    return number;
  }

  /** A URL for each host that this one lists, in order. */
  public List<DatabaseUrl> eachHost() {
    return IntStream.range(0, hostNames.size())
        .mapToObj(i -> at(hostNames.get(i), ports.get(i % ports.size())))
        .toList();
  }

  private DatabaseUrl at(String host, int port) {
    var changed = new HashMap<>(parameters);
    changed.put("host", host);
    changed.put("port", String.valueOf(port));
    return new DatabaseUrl(changed, queryKeys);
  }

  /** The first host: a name, an address, or the directory of a Unix socket. */
  public String host() {
    return hostNames.getFirst();
  }

  public int port() {
    return ports.getFirst();
  }

  /** The hosts and their ports, as a URL spells them. */
  public String addresses() {
    return eachHost().stream()
        .map(
            one ->
                (one.host().contains(":") && !one.isUnixSocket()
                        ? "[" + one.host() + "]"
                        : encode(one.host()))
                    + ":"
                    + one.port())
        .collect(Collectors.joining(","));
  }

  public String user() {
    return parameters.getOrDefault("user", System.getProperty("user.name"));
  }

  public String database() {
    return parameters.getOrDefault("dbname", user());
  }

  public boolean hasPassword() {
    return parameters.containsKey("password");
  }

  boolean isUnixSocket() {
    return host().startsWith("/");
  }

  int poolSize() {
    return poolSize;
  }

  Duration connectTimeout() {
    return connectTimeout;
  }

  /** A parameter by its libpq name. */
  Optional<String> parameter(String name) {
    return Optional.ofNullable(parameters.get(name));
  }

  /** A URL for the same database, without the password. */
  @Override
  public String toString() {

    var query =
        queryKeys.stream()
            .filter(key -> !List.of("user", "password", "host", "port", "dbname").contains(key))
            .flatMap(key -> Stream.ofNullable(parameters.get(key)).map(v -> key + "=" + encode(v)))
            .map(pair -> pair.replace("%2F", "/"))
            .collect(Collectors.joining("&"));
    return "postgresql://%s@%s/%s%s"
        .formatted(
            encode(user()), addresses(), encode(database()), query.isEmpty() ? "" : "?" + query);
  }
}
