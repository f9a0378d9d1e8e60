package dev.foundgine.server.identity;

import dev.foundgine.answer.Refusal;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Keeps web pages away from a server on loopback. A page can make a browser call it, either across
 * origins or by pointing the page's own name at 127.0.0.1; the headers give both away.
 */
public final class LoopbackGuard {
  static final String HOSTS = "127(?:\\.\\d{1,3}){3}|localhost|\\[::1]";

  private final Set<String> corsOrigins;
  private final Pattern hosts;
  private final Pattern origins;

  /** Nearly every request has the same one. */
  private volatile List<String> admittedHost = List.of();

  /**
   * Admits loopback's names and addresses, the name that the server was told to listen on, and the
   * pages of {@code corsOrigins}.
   */
  public LoopbackGuard(String ownName, Set<String> corsOrigins) {
    this.corsOrigins = corsOrigins;
    var authority = "(?:" + HOSTS + "|" + Pattern.quote(ownName) + ")(?::\\d{1,5})?";
    hosts = Pattern.compile(authority, Pattern.CASE_INSENSITIVE);
    origins = Pattern.compile("https?://" + authority, Pattern.CASE_INSENSITIVE);
  }

  /**
   * Checks the values of a request's {@code Host} and {@code Origin} headers.
   *
   * @throws Refusal if one of them is foreign
   */
  public void check(List<String> host, List<String> origin) {
    if (!host.equals(admittedHost)) {
      require(hosts, host, "foreign_host", "Host");
      admittedHost = List.copyOf(host);
    }
    if (!corsOrigins.containsAll(origin)) {
      require(origins, origin, "foreign_origin", "Origin");
    }
  }

  private static void require(Pattern local, List<String> values, String code, String header) {
    for (var value : values) {
      if (!local.matcher(value).matches()) {
        throw Refusal.denied(
            code,
            "",
            "This server listens on loopback, and the request's " + header + " is somewhere else.",
            "Call it as 127.0.0.1 or localhost.");
      }
    }
  }
}
