package dev.foundgine.postgres.connection;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DatabaseUrlTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          postgresql://ann:pw@db.example:6543/shop        | ann  | pw      | db.example | 6543 | shop
          POSTGRES://ann@db_1/shop                        | ann  |         | db_1       | 5432 | shop
          postgres://ann:a+b@h/shop                       | ann  | a+b     | h          | 5432 | shop
          postgres://a%40b:p%2F%25%C3%A4@h/my%20db        | a@b  | p/%ä    | h          | 5432 | my db
          postgres://ann:p@s:s#?x@h/shop                  | ann  | p@s:s#?x| h          | 5432 | shop
          postgres://ann:pw@[::1]:5433/shop               | ann  | pw      | ::1        | 5433 | shop
          postgres://ann@/shop?host=/run/pg               | ann  |         | /run/pg    | 5432 | shop
          postgres://ann@%2Frun%2Fpg/shop                 | ann  |         | /run/pg    | 5432 | shop
          postgres://ann@h                                | ann  |         | h          | 5432 | ann
          postgres://h:1/shop?user=ann&password=p@w+      | ann  | p@w+    | h          | 1    | shop
          postgres://h:1?user=ann&password=p@w&dbname=d   | ann  | p@w     | h          | 1    | d
          """)
  void reads(String text, String user, String password, String host, int port, String database) {
    var url = DatabaseUrl.parse(text, Map.of());
    var shown = DatabaseUrl.parse(url.toString(), Map.of());

    assertThat(url.parameter("password").orElse(null)).isEqualTo(password);
    assertThat(shown.hasPassword()).isFalse();
    assertThat(new DatabaseUrl[] {url, shown})
        .allSatisfy(
            each ->
                assertThat(each)
                    .returns(user, DatabaseUrl::user)
                    .returns(host, DatabaseUrl::host)
                    .returns(port, DatabaseUrl::port)
                    .returns(database, DatabaseUrl::database));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          postgres://ann:p,w@a:1,[::1]:2,c/shop       | a:1,[::1]:2,c:5432
          postgres://ann@a,b/shop?port=7              | a:7,b:7
          postgres://ann@/shop?host=a,/run&port=1,2   | a:1,%2Frun:2
          """)
  void readsAListOfHosts(String text, String addresses) {
    var url = DatabaseUrl.parse(text, Map.of());

    assertThat(url).hasToString("postgresql://ann@" + addresses + "/shop");
    assertThat(url.eachHost()).map(DatabaseUrl::addresses).containsExactly(addresses.split(","));
  }

  @Test
  void variablesFillOnlyWhatIsLeftOut() {
    var environment = Map.of("PGPASSWORD", "outer", "PGHOST", "far", "PGSSLMODE", "require");

    var bare = DatabaseUrl.parse("postgresql:///shop", environment);
    var full = DatabaseUrl.parse("postgresql://a:inner@near/shop?sslmode=disable", environment);

    assertThat(bare.parameter("password")).contains("outer");
    assertThat(bare.parameter("sslmode")).contains("require");
    assertThat(bare.host()).isEqualTo("far");
    assertThat(full.parameter("password")).contains("inner");
    assertThat(full).hasToString("postgresql://a@near:5432/shop?sslmode=disable");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          ''                                           | postgresql://user:password@host
          jdbc:postgresql://h/db?password=s3cret       | postgresql://user:password@host
          host=h password=s3cret                       | postgresql://user:password@host
          postgresql://a:s3cret/x@h/db                 | percent-encode
          postgresql://a:12/s3cret@h/db                | percent-encode
          postgresql://a:s3cret@h1,h2/db?port=1,2,3    | one for each
          postgresql://a:s3cret@h1:1,h2:0/db           | port must be
          postgresql://a:s3cret@h/db?target_session_attrs=primay | Did you mean 'primary'?
          postgresql://a:s3cret%@h/db                  | %25
          postgresql://a:s3cret@h:99999/db             | port must be
          postgresql://a:s3cret@h/db?sslmode=requir    | Did you mean 'require'?
          postgresql://a:s3cret@h/db?ssl_mode=require  | Did you mean 'sslmode'?
          postgresql://a@h/db?password=a&s3cret        | name=value
          postgresql://a:s3cret@h/db?pool_size=0       | pool_size must be
          """)
  void refusesWithoutShowingThePassword(String text, String advice) {
    assertThatThrownBy(() -> DatabaseUrl.parse(text, Map.of()))
        .isInstanceOf(DatabaseException.class)
        .hasMessageContaining(advice)
        .hasMessageNotContaining("s3cret");
  }
}
