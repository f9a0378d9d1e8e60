package dev.foundgine.postgres.draft;

import static org.assertj.core.api.Assertions.assertThat;

import dev.foundgine.postgres.catalog.Catalogs;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SharingTest {
  private static final Draft DRAFT =
      Drafted.guessing(
              Catalogs.after(
                  """
                  CREATE TABLE country (country_id int PRIMARY KEY, phone_code text, valid bool);
                  CREATE TABLE topic (id int PRIMARY KEY, parent_id int, country_id int);
                  CREATE TABLE plan (id int PRIMARY KEY, features jsonb, sends_email bool);
                  CREATE TABLE place (id int PRIMARY KEY, street text,
                    country_id int REFERENCES country);
                  CREATE TABLE terms (id int PRIMARY KEY);
                  CREATE TABLE crm_client (org_id int, id int PRIMARY KEY, plan_id int REFERENCES plan,
                    topic_id int, task_id int,
                    place_id int REFERENCES place, terms_id int UNIQUE REFERENCES terms);
                  CREATE TABLE client_country (org_id int);
                  CREATE TABLE invoice (org_id int, id int PRIMARY KEY);
                  CREATE SCHEMA old;
                  CREATE TABLE old.invoice (invoice_id int PRIMARY KEY);

                  CREATE TABLE organizations (id int PRIMARY KEY);
                  CREATE TABLE call (client_id int);
                  CREATE TABLE refund (original_invoice_id int);
                  CREATE TABLE reminder (invoice_id int);
                  CREATE TABLE bundle (invoice_ids int[]);
                  CREATE TABLE deal (seller_org text);
                  CREATE TABLE version (topic_id int, topic_type text);
                  CREATE TABLE note (author_id int);
                  CREATE TABLE memo (authorid int);
                  CREATE TABLE vault (id int PRIMARY KEY);
                  CREATE TABLE vault_size (vault int REFERENCES vault);
                  CREATE TABLE hook (secret text, vault int REFERENCES vault);
                  CREATE TABLE member (id int PRIMARY KEY, contact_email text);
                  CREATE TABLE taste (who int REFERENCES member);
                  CREATE TABLE task (id int PRIMARY KEY, input jsonb, after int REFERENCES task);
                  CREATE TABLE audit_logs (line text);
                  CREATE TABLE diary (line text);
                  ALTER TABLE diary ENABLE ROW LEVEL SECURITY;
                  CREATE TABLE paper (line text);
                  CREATE TABLE letter (org_id int) INHERITS (paper);
                  """),
              "org_id")
          .draft();

  @Test
  void sharesOnlyPlainLists() {
    assertThat(DRAFT.shared()).containsExactly("Country", "Plan", "Topic");
  }

  @ParameterizedTest
  @CsvSource({
    "public.organizations, the list of tenants",
    "public.terms,         part of one row of public.crm_client",
    "public.call,          client_id may refer to public.crm_client",
    "public.refund,        original_invoice_id may refer to public.invoice",
    "public.reminder,      invoice_id may refer to public.invoice",
    "public.bundle,        invoice_ids may refer to public.invoice",
    "old.invoice,          invoice_id may refer to public.invoice",
    "public.taste,         it refers to public.member",
    "public.vault,         only tables that are left out use it",
    "public.vault_size,    it refers to public.vault",
    "public.deal,          seller_org seems to name a tenant",
    "public.version,       topic_id may point to any tenant's row",
    "public.note,          author_id may point to any tenant's row",
    "public.memo,          authorid may point to any tenant's row",
    "public.hook,          secret looks like a secret",
    "public.member,        contact_email looks personal",
    "public.place,         street looks personal",
    "public.task,          input may hold any tenant's data",
    "public.audit_logs,    a record of what they do",
    "public.diary,         row-level security",
    "public.paper,         the tables that inherit from it"
  })
  void saysWhyItLeavesATableOut(String table, String reason) {
    assertThat(DRAFT.skipped())
        .filteredOn(line -> line.startsWith(table + ":"))
        .singleElement()
        .asString()
        .contains(reason);
  }
}
