package dev.foundgine.postgres.draft;

import dev.foundgine.model.Type.Kind;
import dev.foundgine.postgres.catalog.Column;
import dev.foundgine.postgres.catalog.ColumnTypes;
import dev.foundgine.syntax.Names;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What a column's name suggests. The draft asks its reader to check every guess. */
final class Guesses {
  private static final Pattern SECRET =
      Pattern.compile(
          """
          (?x) .*(passw(or)?d|passphrase|passcode).*
          | (.*_)?( pass(_?hash)?(?=$) | pwd | pw_?hash | secrets? | (access|refresh|auth|api)?token
            | (access|refresh|auth|api)_tokens | credentials? | salt(?=$) | pin | t?otp | jwt
            | (api|private|secret|access|signing|encryption|session|license|ssh)_?keys?
            | (recovery|backup|security|verification|reset|auth)_?codes?
            | credit_?card | (card|cc|account|acct|routing)_?(number|num|no) | pan | cv[vc]2?
            | iban | bank_?account | ssn | social_?security | passport | nino | aadhaar | cpf
            | (national|tax|taxpayer|government|personal)_?(id|identity|insurance|number)(number)?
            | (id|identity)_(number|card) | drivers?_?licen[cs]e )(_.*)?
          """);

  /** Says something about a secret, or points to one, without being it. */
  private static final Pattern ABOUT =
      Pattern.compile(".*_(count|type|length|attempts|(?<!(national|tax|payer|ment|nal)_)id)");

  private static final Set<Kind> NEVER_SECRET =
      Set.of(Kind.BOOL, Kind.DATE, Kind.TIME, Kind.TIMESTAMP, Kind.INSTANT, Kind.INTERVAL);

  private Guesses() {}

  static boolean isSecret(Column column) {
    var name = Words.of(column.name()).snake();
    var kind = ColumnTypes.natural(column).kind();
    // A token_id that is text may well be the token.
    boolean about = ABOUT.matcher(name).matches() && !(kind == Kind.TEXT && name.endsWith("_id"));
    return SECRET.matcher(name).matches() && !about && !NEVER_SECRET.contains(kind);
  }

  /** A column that plainly is the name of a {@code thing}. */
  static Optional<Column> name(Words thing, List<Column> columns) {
    return first(columns, "name", thing.snake() + "name", "displayname", "fullname", "companyname");
  }

  /** A column that will do for a name where there is none. */
  static Optional<Column> nextBestName(Words thing, List<Column> columns) {
    var noun = thing.snake();
    return first(
        columns,
        "title",
        noun + "title",
        "label",
        noun,
        "username",
        "subject",
        noun + "description",
        noun + "number",
        "code",
        "sku",
        "slug",
        "email");
  }

  /** The columns of a person's first and last name, or none. */
  static List<Column> personalName(List<Column> columns) {
    var parts =
        Stream.concat(
                first(columns, "firstname", "givenname", "forename").stream(),
                first(columns, "lastname", "familyname", "surname").stream())
            .toList();
    return parts.size() == 2 ? parts : List.of();
  }

  private static Optional<Column> first(List<Column> columns, String... names) {
    return Stream.of(names)
        .map(Names::normalize)
        .flatMap(name -> columns.stream().filter(c -> Names.normalize(c.name()).equals(name)))
        .findFirst();
  }
}
