package dev.foundgine.postgres.grounding;

import static org.assertj.core.api.Assertions.assertThat;

import dev.foundgine.answer.Status;
import dev.foundgine.embedded.EmbeddedDatabase;
import dev.foundgine.postgres.reads.Served;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;

class PolicyTest {
  private static final List<String> NAMES =
      List.of(
          "Lonestar Components",
          "Lonestar Component",
          "Pecos Fasteners",
          "Northstar Supply",
          "Ghost Works",
          "Texas",
          "overdue",
          "po-7734");
  private static final List<String> PHRASES =
      List.of(
          "overdue POs from our top supplier in Texas",
          "POs from Lonestar Components",
          "POs from Lonestar Componets",
          "POs from Northstar Supply",
          "POs from Ghost Works",
          "suppliers named Pecos Fasteners",
          "suppliers with more than 1 POs from Pecos Fasteners",
          "suppliers in Narnia",
          "suppliers whose state is Narnia",
          "how many days late is po-7734",
          "PO po-1",
          "Ghost");

  /** Other tenants' rows, rows outside the caller's rule, and a field that it may not read. */
  @Test
  void hiddenRowsChangeNoGrounding() {
    var served = Speaker.purchasing();
    var texan = new Speaker(served, "texan");
    Supplier<List<String>> answers =
        () -> PHRASES.stream().map(text -> texan.ground(text).text()).toList();
    var before = answers.get();
    assertThat(String.join("", before)).contains("\"ok\"", "clarification_needed", "not_found");

    var random = new Random(4);
    for (int round = 0; round < 15; round++) {
      boolean sameTenant = random.nextBoolean();
      var state =
          sameTenant
              ? any(random, List.of("CA", "Narnia", "tx"))
              : any(random, List.of("TX", "Narnia"));
      EmbeddedDatabase.shared()
          .execute(
              served.url(),
              """
              insert into suppliers values ('%1$s', 'hidden-%2$d', '%3$s', '%4$s', %5$d, 1, null);
              insert into purchase_orders (tenant, id, supplier_id, status)
                values ('%1$s', '%6$s', 'hidden-%2$d', 'open') on conflict do nothing;
              update suppliers set negotiated_cost = %5$d;
              update suppliers set name = '%3$s' where id = 'sup-120'
              """
                  .formatted(
                      sameTenant ? "a" : "b",
                      round,
                      any(random, NAMES),
                      state,
                      random.nextInt(1_000_000),
                      any(random, List.of("po-1", "po-7734"))));

      assertThat(answers.get()).as("round %d", round).isEqualTo(before);
    }
    assertThat(new Speaker(served, "agent").ground("suppliers in Narnia").status())
        .isEqualTo(Status.OK);
    served.close();
  }

  private static String any(Random random, List<String> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  @Test
  void aStructuredIntentIgnoresWeights() {
    var served =
        Served.of(
            Served.resource("/grounding/purchasing.sql"),
            Served.resource("/grounding/purchasing.yaml") + "grounding: {minimumWeight: 100}\n");

    assertThat(new Speaker(served, "agent").ground("sellers").text()).contains("weak_alias");
    assertThat(served.rows("agent", "{`resource`: `seller`, `where`: {`region`: `TX`}}"))
        .hasSize(2);
    served.close();
  }
}
