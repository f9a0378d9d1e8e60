package dev.foundgine.postgres.draft;

import dev.foundgine.model.TableName;
import dev.foundgine.model.Type.Kind;
import dev.foundgine.postgres.catalog.Catalog;
import dev.foundgine.postgres.catalog.Column;
import dev.foundgine.postgres.catalog.ColumnTypes;
import dev.foundgine.postgres.catalog.Table;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Guesses which columns hold secrets, from their names, their tables' and what they refer to. */
final class Secrets {
  private static final String NOUN =
      """
      (?x: [a-z]*(passw(or)?d|passphrase|passcode|secret|token|credential)s?
        | pwd | (pw|pass|key)_?(hash|digest|crypt) | hashed_?(pass|pw|key) | psk | pin | t?otp | jwt
        | (api|private|secret|access|signing|encryption|session|license|ssh|hmac|auth|shared|preshared
           |master|recovery|reset|activation|webhook)_?keys?
        | (recovery|backup|security|verification|reset|auth|authorization|activation|mfa)_?codes?
        | code_?verifier | security_?answer | seed_?phrase | connection_?string | dsn
        | credit_?card | (card|cc|account|acct|routing)_?(number|num|no) | pan | cv[vc]2? | iban
        | bank_?account | ssn | social_?security | passport | nino | aadhaar | cpf | drivers?_?licen[cs]e
        | (national|tax|taxpayer|government|personal)_?(id|identity|identification|insurance|number)
        | (id|identity)_(number|card) )""";

  private static final Pattern SECRET =
      Pattern.compile(
          """
          (?x) .*(passw(or)?[dt]|passphrase|passcode).*
          | (.*_)?(%s(number|no|hash|digest|value)? | encrypted | ciphertext | session_?data)(_.*)?
          | (.*_)?(pass | salt | kennwort | mot_?de_?passe | contrase[nñ]a | senha | wachtwoord)(_?hash)?
          """
              .formatted(NOUN));

  /** Says something about a secret without being it. */
  private static final Pattern ABOUT =
      Pattern.compile(
          ".*_(count|type|length|size|limit|attempts|ttl|interval|method|algorithm|status)");

  /** Tokens that are counted, as a language model's are, rather than presented. */
  private static final Pattern COUNTED = Pattern.compile(".*(tokens|per_token)(_.*)?");

  private static final Pattern IDENTITY_NUMBER = Pattern.compile(".*(tax|payer|ment|nal)_id");
  private static final Pattern TABLE_OF_SECRETS = Pattern.compile("(.*_)?" + NOUN);

  /** In a table of secrets, these names need say no more. */
  private static final Pattern CONTENT =
      Pattern.compile("(hashed_)?(key|value|code|hash|digest|number|data|payload|sid|sess)");

  /** What tells a login's session from a conference's. */
  private static final Pattern OF_LOGIN =
      Pattern.compile(".*expir.*|user_?agent|ip(_?address)?|data|payload");

  private static final Set<Kind> NEVER_SECRET =
      Set.of(Kind.BOOL, Kind.DATE, Kind.TIME, Kind.TIMESTAMP, Kind.INSTANT, Kind.INTERVAL);

  private record Place(TableName table, String column) {}

  private final Set<Place> secrets = new HashSet<>();

  /**
   * Looks at the whole catalog, since a column may copy a secret of a table that is not drafted.
   */
  Secrets(Catalog catalog) {
    var found = new ArrayDeque<Place>();
    for (var table : catalog.tables()) {
      table.columns().stream()
          .filter(column -> isNamedAsSecret(table, column))
          .forEach(column -> found.add(new Place(table.tableName(), column.name())));
    }
    var copies = copies(catalog.tables());
    while (!found.isEmpty()) {
      var secret = found.remove();
      if (secrets.add(secret)) {
        found.addAll(copies.getOrDefault(secret, List.of()));
      }
    }
  }

  List<Column> of(Table table) {
    return table.columns().stream()
        .filter(column -> secrets.contains(new Place(table.tableName(), column.name())))
        .toList();
  }

  /** A reference, declared or not, holds copies of what it refers to. */
  private static Map<Place, List<Place>> copies(List<Table> tables) {
    var pointers = new Pointers(tables);
    var copies = new HashMap<Place, List<Place>>();
    for (var table : tables) {
      var likely = pointers.likelyReferences(table).map(Reference::key);
      for (var key : Stream.concat(table.foreignKeys().stream(), likely).toList()) {
        for (int i = 0; i < key.columns().size(); i++) {
          copies
              .computeIfAbsent(
                  new Place(key.target(), key.targetColumns().get(i)), place -> new ArrayList<>())
              .add(new Place(table.tableName(), key.columns().get(i)));
        }
      }
    }
    return copies;
  }

  private static boolean isNamedAsSecret(Table table, Column column) {
    var name = Words.of(column.name()).snake();
    var type = ColumnTypes.natural(column);
    if (column.isEnum()
        || NEVER_SECRET.contains(type.kind())
        || ABOUT.matcher(name).matches()
        || (type.isNumber() && COUNTED.matcher(name).matches())) {
      return false;
    }
    if (name.matches("id|(session|token)_?id") && !type.isNumber() && isOfBearers(table)) {
      return true;
    }
    if (name.endsWith("_id") && isPointer(table, column, name)) {
      return false;
    }
    return SECRET.matcher(name).matches()
        || (CONTENT.matcher(name).matches() && isOfSecrets(table))
        || (name.equals("hash") && table.column("salt").isPresent());
  }

  /** A token_id that is text may well be the token, and a tax_id a taxpayer's number. */
  private static boolean isPointer(Table table, Column column, String name) {
    var type = ColumnTypes.natural(column);
    boolean mayBeItself =
        type.kind() == Kind.TEXT || (type.isNumber() && IDENTITY_NUMBER.matcher(name).matches());
    var subject = Words.of(Pointers.unmarked(name)).endings();
    return !mayBeItself
        || table.foreignKeys().stream()
            .filter(key -> key.columns().contains(column.name()))
            .anyMatch(
                key ->
                    Words.of(key.target().name()).singular().endings().stream()
                        .anyMatch(subject::contains));
  }

  private static boolean isOfSecrets(Table table) {
    return TABLE_OF_SECRETS.matcher(Words.thing(table).snake()).matches() || isOfBearers(table);
  }

  /** Whether a row's id may be all that its bearer has to show, as a cookie is. */
  private static boolean isOfBearers(Table table) {
    var thing = Words.thing(table).snake();
    return thing.endsWith("token")
        || (thing.endsWith("session")
            && table.columns().stream()
                .anyMatch(column -> OF_LOGIN.matcher(Words.of(column.name()).snake()).matches()));
  }
}
