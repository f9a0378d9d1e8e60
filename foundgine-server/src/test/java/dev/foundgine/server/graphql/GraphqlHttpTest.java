package dev.foundgine.server.graphql;

import static dev.foundgine.server.graphql.Orchard.SHARED;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.net.URLEncoder;
import java.net.http.HttpRequest.BodyPublishers;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GraphqlHttpTest {
  private static final String JSON = "application/json";
  private static final String GRAPHQL = "application/graphql-response+json";

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          {"query": "{ tree { id } }"}                 | 200 | 200 | ok
          {"query": "{ payroll { id } }"}              | 200 | 200 | denied
          {"query": "{ tree"}                          | 200 | 400 | invalid
          {"query": "{ trea { id } }"}                 | 200 | 400 | invalid
          {"query": "{ __typename }", "variables": []} | 400 | 400 | invalid
          {"query": 1}                                 | 400 | 400 | invalid
          [{"query": "{ __typename }"}]                | 400 | 400 | invalid
          {"query":                                    | 400 | 400 | invalid
          """)
  void theStatusDependsOnWhatTheClientAccepts(String body, int plain, int graphql, String status) {
    Map.of(JSON, plain, GRAPHQL, graphql)
        .forEach(
            (accepted, expected) -> {
              var result =
                  Orchard.send(
                      SHARED
                          .request("visitor", "/graphql")
                          .headers("Content-Type", JSON, "Accept", accepted)
                          .POST(BodyPublishers.ofString(body)));
              assertThat(result.http().statusCode()).isEqualTo(expected);
              assertThat(result.http().headers().allValues("Content-Type"))
                  .containsExactly(accepted + "; charset=utf-8");
              assertThat(result.status()).isEqualTo(status);
            });
  }

  @Test
  void readsOverGetButNeverWrites() {
    var document =
        """
        query Read($id: Long!) { harvestByKey(id: $id) { kilos } }
        mutation Write($id: Long!) { deleteHarvest(where: {id: {eq: $id}}, idempotencyKey: "k") { id } }
        """;
    var url =
        "/graphql?query=%s&variables=%s&operationName="
            .formatted(URLEncoder.encode(document, UTF_8), URLEncoder.encode("{\"id\":3}", UTF_8));

    var write = Orchard.send(SHARED.request("picker", url + "Write"));
    var read = Orchard.send(SHARED.request("picker", url + "Read"));

    assertThat(write.http().statusCode()).isEqualTo(405);
    assertThat(write.http().headers().allValues("Allow")).containsExactly("POST");
    assertThat(read.data()).isEqualTo("{\"harvestByKey\":{\"kilos\":5.5}}");
    assertThat(read.http().headers().allValues("Cache-Control")).containsExactly("no-store");
  }

  @Test
  void needsATokenEvenToIntrospect() {
    var result = SHARED.ask("nobody", "{ __schema { types { name } } }");

    assertThat(result.http().statusCode()).isEqualTo(401);
    assertThat(result.text()).doesNotContain("Tree");
  }

  @Test
  void refusesOtherMethodsAndABodyOfNoType() {
    var body = BodyPublishers.ofString("{\"query\": \"{ __typename }\"}");

    assertThat(Orchard.send(SHARED.request("visitor", "/graphql").PUT(body)).http().statusCode())
        .isEqualTo(405);
    assertThat(Orchard.send(SHARED.request("visitor", "/graphql").POST(body)).http().statusCode())
        .isEqualTo(415);
    var text = SHARED.request("visitor", "/graphql").header("Content-Type", "text/plain");
    assertThat(Orchard.send(text.POST(body)).http().statusCode()).isEqualTo(415);
  }
}
