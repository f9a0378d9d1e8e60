package dev.foundgine.postgres.draft;

import static org.assertj.core.api.Assertions.assertThat;

import dev.foundgine.model.Member;
import dev.foundgine.postgres.catalog.Catalog;
import dev.foundgine.postgres.catalog.Catalogs;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SecretsTest {
  private static final Catalog CATALOG =
      Catalogs.after(
          """
          CREATE TYPE strength AS ENUM ('weak', 'strong');
          CREATE TABLE secret_names (password_hash text, "apiKey" text, reset_token uuid, ssn text,
            card_number bigint, tax_id text, national_id bigint, personal_id int, totp_secret bytea,
            clientsecret text, tokenhash text, passportnumber text, encrypted_notes bytea,
            recovery_codes text[], api_key_prefix text, account_number float8, per_ssn bigint,
            refresh_tokens jsonb, token_id text, kennwort text, hash text, salt text);
          CREATE TABLE plain_names (password_changed_at date, has_password bool, token_count int,
            credit_card_id int, secretary text, shipping text, input_tokens int, pass_rate real,
            company text, cost_per_token numeric, token_type text, password_strength strength,
            hash text, key text, code text, public_key text);

          CREATE TABLE api_keys (id int PRIMARY KEY, key text UNIQUE, name text);
          CREATE TABLE reset_tokens (id uuid PRIMARY KEY, made date);
          CREATE TABLE web_session (id text PRIMARY KEY, payload text, user_agent text);
          CREATE TABLE talk_session (id text PRIMARY KEY, code text);

          CREATE TABLE person (id text PRIMARY KEY);
          CREATE TABLE visit (web_session_id text, talk_session_id text, ssn text REFERENCES person);
          CREATE TABLE sales_taxes (id int PRIMARY KEY);
          CREATE TABLE fee (tax_id int REFERENCES sales_taxes, city_tax_id uuid,
            national_id text REFERENCES person);
          CREATE SCHEMA usage;
          CREATE TABLE usage.call (made_with text UNIQUE REFERENCES api_keys (key), n int);
          CREATE TABLE usage.retry (call text REFERENCES usage.call (made_with));
          CREATE TABLE loop (a text UNIQUE, b text UNIQUE REFERENCES loop (a), FOREIGN KEY (a) REFERENCES loop (b));
          """);
  private static final Drafted DRAFTED = Drafted.from(CATALOG, null);

  @Test
  void goesByAColumnsNameAndType() {
    assertThat(DRAFTED.entity("SecretNames").members(Member.Stored.class))
        .hasSize(22)
        .allMatch(Member::sensitive);
    assertThat(sensitive("PlainNames")).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({
    "ApiKeys, key",
    "ResetTokens, id",
    "WebSession, id payload",
    "TalkSession, ''",
    "Visit, webSessionId ssn",
    "Fee, nationalId",
    "Call, madeWith",
    "Retry, call",
    "Loop, ''"
  })
  void goesByItsTablesNameAndByWhatItCopies(String entity, String fields) {
    assertThat(String.join(" ", sensitive(entity))).isEqualTo(fields);
  }

  @Test
  void marksTheCopyOfASecretThatIsNotDrafted() {
    assertThat(Drafted.from(CATALOG, null, "usage").draft().sensitive())
        .containsExactly("Call.madeWith", "Retry.call");
  }

  private static List<String> sensitive(String entity) {
    return DRAFTED.entity(entity).members(Member.Stored.class).stream()
        .filter(Member::sensitive)
        .map(Member::name)
        .toList();
  }
}
