package dev.foundgine.server.graphql;

import static dev.foundgine.server.graphql.Orchard.SHARED;
import static org.assertj.core.api.Assertions.assertThat;

import dev.foundgine.syntax.Json;
import graphql.introspection.IntrospectionQuery;
import graphql.introspection.IntrospectionResultToSchema;
import graphql.schema.GraphQLFieldDefinition;
import graphql.schema.GraphQLObjectType;
import graphql.schema.GraphQLSchema;
import graphql.schema.idl.SchemaParser;
import graphql.schema.idl.SchemaPrinter;
import graphql.schema.idl.UnExecutableSchemaGenerator;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class GraphqlSchemaTest {
  private static final String AWKWARD =
      """
      version: 1
      entities:
        Query: {table: growers, key: [id], tenant: farm, fields: {farm: text, id: int}}
        String: {table: growers, key: [id], tenant: farm, fields: {farm: text, id: int}}
        Date: {table: trees, key: [id], tenant: farm, fields: {farm: text, id: int, planted: date}}
        DateWhere: {table: trees, tenant: farm, fields: {farm: text, id: int}}
        date_by_key: {table: payroll, tenant: farm, fields: {farm: text, amount: decimal}}
        Bäume:
          table: trees
          key: [größe]
          tenant: farm
          fields:
            farm: text
            größe: {type: int, column: id}
            grosse: {type: decimal, column: height}
            種類: {type: text, column: kind}
            __secret: {type: int, column: grower_id}
            compute: {type: date, column: planted}
            pick: {type: text, is: "upper(種類)"}
          relationships:
            brüder: {many: Bäume, join: {種類: 種類}}
      roles:
        owner: {unrestricted: true}
      """;

  @Test
  void showsARoleOnlyWhatItMayUse() {
    var visitor = new SchemaPrinter().print(introspect(SHARED, "visitor"));
    var picker = introspect(SHARED, "picker");

    assertThat(visitor)
        .contains("type Grower {", "One of: apple, pear, plum.", "trees_of(")
        .doesNotContain("wage", "ayroll", "Mutation", "record_harvest");
    assertThat(fields(picker.getObjectType("Tree"))).contains("harvests").doesNotContain("grower");
    assertThat(picker.getType("GrowerWhere")).isNull();
    assertThat(fields(picker.getMutationType()))
        .containsExactlyInAnyOrder(
            "createHarvest",
            "updateHarvest",
            "deleteHarvest",
            "upsertHarvest",
            "batch",
            "record_harvest");
    assertThat(fields(introspect(SHARED, "owner").getObjectType("Grower"))).contains("wage");
  }

  @Test
  void givesEveryNameASpellingOfItsOwn() {
    var orchard = Orchard.serve(SHARED.database(), AWKWARD);
    var schema = introspect(orchard, "owner");
    var result =
        orchard.ask(
            "owner",
            """
            query($day: Date_!, $where: BaumeWhere!) {
              __typename
              query(limit: 1) { __typename }
              string(limit: 1) { __typename }
              date(where: {planted: {eq: $day}}) { id }
              dateByKey { amount }
              dateByKey_(id: 4) { id }
              baume(where: $where, orderBy: "größe") {
                grosse_ grosse u7a2eu985e _secret compute pick compute_(expr: "größe + 1")
                bruder { grosse_ } bruderTotals { max { grosse_ } }
              }
            }
            """,
            """
            {"day": "2020-04-01", "where": {"grosse_": {"eq": 2}, "pick": {"eq": "APPLE"}}}
            """);

    assertThat(schema.getQueryType().getName()).isEqualTo("Query_");
    assertThat(result.data().replace('"', '\''))
        .isEqualTo(
            """
            {'__typename':'Query_','query':[{'__typename':'Query'}],'string':[{'__typename':'String_'}],\
            'date':[{'id':2}],'dateByKey':[{'amount':7777}],'dateByKey_':{'id':4},\
            'baume':[{'grosse_':2,'grosse':2,'u7a2eu985e':'apple','_secret':1,'compute':'2020-04-01',\
            'pick':'APPLE','compute_':3,'bruder':[{'grosse_':2},{'grosse_':3}],\
            'bruderTotals':{'max':{'grosse_':3}}}]}\
            """);
  }

  @Test
  void followsTheModelInForce() {
    var orchard = Orchard.serve(SHARED.database(), Orchard.MODEL);
    var document = "{ growerByKey(id: 1) { town } }";
    assertThat(orchard.ask("visitor", document).data()).contains("Oslo");

    orchard.replaceModel(Orchard.MODEL.replace("town: text", "city: {type: text, column: town}"));

    assertThat(orchard.ask("visitor", document).refusal()).isEqualTo("invalid unknown_field");
    assertThat(orchard.ask("visitor", document.replace("town", "city")).data()).contains("Oslo");
  }

  @Test
  void servesFiveHundredEntitiesInOneChain() {
    var entities =
        IntStream.range(0, 500)
            .mapToObj(
                i ->
                    """
                      Tree%d:
                        {table: trees, key: [id], tenant: farm,
                         fields: {farm: text, id: int, growerId: int, kind: text, planted: date, height: decimal},
                         relationships: {next: {one: Tree%d, join: {id: id}}, all: {many: Tree0, join: {kind: kind}}}}
                    """
                        .formatted(i, (i + 1) % 500))
            .collect(Collectors.joining());
    var orchard =
        Orchard.serve(
            SHARED.database(),
            "version: 1\nentities:\n" + entities + "roles:\n  owner: {unrestricted: true}\n");

    assertThat(orchard.ask("owner", "{ tree499ByKey(id: 4) { next { __typename kind } } }").data())
        .isEqualTo("{\"tree499ByKey\":{\"next\":{\"__typename\":\"Tree0\",\"kind\":\"plum\"}}}");
    assertThat(orchard.ask("owner", "{ __type(name: \"Tree250\") { fields { name } } }").data())
        .contains("planted");
  }

  /** The schema as a client rebuilds it, which also checks that it is a legal one. */
  private static GraphQLSchema introspect(Orchard orchard, String role) {
    var data = Json.parse(orchard.ask(role, IntrospectionQuery.INTROSPECTION_QUERY).data());
    var document = new IntrospectionResultToSchema().createSchemaDefinition(Json.asObject(data));
    return UnExecutableSchemaGenerator.makeUnExecutableSchema(
        new SchemaParser().buildRegistry(document));
  }

  private static List<String> fields(GraphQLObjectType type) {
    return type.getFieldDefinitions().stream().map(GraphQLFieldDefinition::getName).toList();
  }
}
