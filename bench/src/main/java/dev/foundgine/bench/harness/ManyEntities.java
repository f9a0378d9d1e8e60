package dev.foundgine.bench.harness;

import java.io.IOException;
import java.util.List;
import java.util.function.BinaryOperator;
import java.util.stream.Collectors;
import tools.jackson.databind.node.ObjectNode;

/**
 * A schema of 25 entities for each of up to 20 domains. Every entity has the same field names,
 * which is the hard case for grounding. Each refers to its domain's partner, and each partner to
 * the first domain's, so that all are within four hops.
 */
public record ManyEntities(int domains) {
  public static final ManyEntities FIVE_HUNDRED = new ManyEntities(20);

  private static final List<String> DOMAINS =
      List.of(
          ("retail export marine rail farm hotel clinic school studio garden energy mining forest"
                  + " harbor airline cinema museum bakery dairy textile")
              .split(" "));
  private static final List<String> THINGS =
      List.of(
          ("partner contract invoice claim ticket project asset permit audit quote booking lease"
                  + " grant survey parcel route batch sample device campaign policy refund visit"
                  + " task budget")
              .split(" "));

  public int size() {
    return domains * THINGS.size();
  }

  /** A database of these alone, for an actor who may read all of it. */
  public Dataset create(Postgres postgres) throws IOException {
    Workspace.progress("Creating " + size() + " tables.");
    var model =
        Workspace.yaml(
            """
        version: 1
        roles: {reader: {unrestricted: true}}
        actors: {bench: {role: reader, tokenSha256: '%s'}}
        """
                .formatted(Door.TOKEN_SHA256));
    model.set("entities", entities());
    return new Dataset(
        postgres.create(sql()), Workspace.saveModel("entities-" + size(), model), Tenant.ofShop(1));
  }

  public String sql() {
    return each(
        (domain, thing) ->
            """
            create table %1$s_%2$s as select i as id, initcap('%1$s %2$s ') || i as name, 1 + i %% 20 as owner_id,
              (array['open', 'closed'])[1 + i %% 2] as status, (array['Lisbon', 'Oslo'])[1 + i %% 2] as city,
              i * 10.0 as amount, date '2025-01-01' + i as created_on from generate_series(1, 20) i;
            alter table %1$s_%2$s add primary key (id);
            create index on %1$s_%2$s (owner_id);
            """
                .formatted(domain, thing));
  }

  public ObjectNode entities() {
    return Workspace.yaml(each(ManyEntities::entity));
  }

  private String each(BinaryOperator<String> text) {
    return DOMAINS.stream()
        .limit(domains)
        .flatMap(domain -> THINGS.stream().map(thing -> text.apply(domain, thing)))
        .collect(Collectors.joining());
  }

  private static String entity(String domain, String thing) {
    boolean isPartner = thing.equals(THINGS.getFirst());
    var children =
        THINGS.stream()
            .skip(1)
            .map(
                child ->
                    "    %sList: {many: %s_%1$s, join: {id: ownerId}}\n".formatted(child, domain));
    return """
        %s:
          table: %1$s
          key: [id]
          label: name
          fields: {id: int, name: text, ownerId: int, city: text, amount: decimal, createdOn: date,
                   status: {type: text, values: [open, closed]}}
          predicates: {overdue: "status == 'open' && createdOn < today()"}
          rankings: {top: {by: amount desc}}
          relationships:
            %s: {one: %s_partner, join: {ownerId: id}}
        %s"""
        .formatted(
            domain + "_" + thing,
            isPartner ? "group" : "partner",
            isPartner ? DOMAINS.getFirst() : domain,
            isPartner ? children.collect(Collectors.joining()) : "");
  }
}
