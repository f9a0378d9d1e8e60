package dev.foundgine.samples.workload;

import java.util.List;

/** The five outcomes of asking for the top supplier's overdue orders. */
enum TopSupplier {
  CLEAR_LEADER,
  TIE,
  NOBODY,
  NAMED,
  MISSPELT;

  Move askedBy(Actor actor) {
    return switch (this) {
      case CLEAR_LEADER -> resolved(ask(actor, "state", "TX"), "ranking", "po-1001", "po-1002");
      case TIE -> asked(ask(actor, "state", "CA"), "tie", "Northstar Supply", "Southline Parts");
      case NOBODY -> ask(actor, "state", "NY").expecting(Move.Kind.VALID, "not_found");
      case NAMED ->
          resolved(
              ask(actor, "state", "CA", "supplierName", "Northstar Supply"),
              "explicit-name",
              "po-1006");
      case MISSPELT ->
          asked(
              ask(actor, "state", "TX", "supplierName", "Acme Industial"),
              "approximate_match",
              "Acme Industrial");
    };
  }

  private static Move ask(Actor actor, Object... arguments) {
    return Move.of(actor, Capability.FIND_TOP_SUPPLIER_OVERDUE_ORDERS, arguments);
  }

  private static Move resolved(Move move, String how, String... orders) {
    return move.checking(
        move.giving("id", List.of(orders))
            .check()
            .andThen(
                answer -> {
                  var pick = answer.at("/evidence/resolved/0");
                  Breach.unlessEqual("resolvedBy", how, pick.path("resolvedBy").asString(""));
                  Breach.unlessEqual(
                      "Whether negotiatedCost is shown",
                      move.actor().equals(Actor.ADMIN),
                      pick.path("row").has("negotiatedCost"));
                }));
  }

  private static Move asked(Move move, String reason, String... names) {
    return move.expecting(Move.Kind.VALID, "clarification_needed")
        .checking(
            answer -> {
              Breach.unlessEqual("The reason", reason, answer.path("reason").asString(""));
              Breach.unlessEqual(
                  "The candidates",
                  List.of(names),
                  Json.column(answer.path("candidates"), "name").stream().sorted().toList());
            });
  }
}
