package dev.foundgine.execution;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.foundgine.graph.Expr;
import dev.foundgine.graph.Expr.Rule.Purpose;
import dev.foundgine.graph.Logic;
import dev.foundgine.graph.Output;
import dev.foundgine.graph.Rewriter;
import dev.foundgine.graph.Scan;
import dev.foundgine.graph.Sort;
import dev.foundgine.plan.Plan;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class VerifierTest {
  /** A scan of each kind: the top, a join, a filter's, an aggregate's and a nested list's. */
  private final Plan plan =
      Fixture.plan(
          "{`resource`:`book`,`select`:[`note`,{`n`:`count(shelf.books)`},{`shelf`:[`books.id`]}],`where`:{`shelf`:{`name`:`x`}},`orderBy`:[`shelf.floor`]}");

  @Test
  void acceptsThePlannersPlan() {
    assertThat(Verifier.verify(plan, false).plan()).isSameAs(plan);
  }

  @Test
  void refusesAPlanInWhichAnyScanHasLostAnyPartOfItsConstraint() {
    var scans = new ArrayList<Scan>();
    changed(
        scan -> {
          scans.add(scan);
          return scan;
        });
    assertThat(scans).hasSize(6);

    for (var victim : scans) {
      for (var part : Logic.conjuncts(victim.constraint())) {
        var rest =
            Logic.and(
                Logic.conjuncts(victim.constraint()).stream()
                    .filter(other -> !other.equals(part))
                    .toList());
        var broken =
            changed(scan -> scan.source() == victim.source() ? scan.withConstraint(rest) : scan);
        assertThatThrownBy(() -> Verifier.verify(broken, false))
            .hasMessageContaining(victim.source() + " without");
      }
    }
  }

  @Test
  void refusesARuleThatWasRewrittenOrMadeOptional() {
    var forged =
        changed(
            scan ->
                scan.withConstraint(
                    Logic.and(
                        Logic.conjuncts(scan.constraint()).stream()
                            .map(
                                part ->
                                    part instanceof Expr.Rule rule
                                            && rule.purpose() == Purpose.WHERE
                                        ? new Expr.Rule(rule.source(), Purpose.WHERE, Logic.TRUE)
                                        : part)
                            .toList())));
    var optional = changed(scan -> scan.withConstraint(Logic.or(scan.constraint(), Logic.TRUE)));

    assertThatThrownBy(() -> Verifier.verify(forged, false)).hasMessageContaining("its row rule");
    assertThatThrownBy(() -> Verifier.verify(optional, false))
        .hasMessageContaining("tenant's constraint");
  }

  @ParameterizedTest
  @ValueSource(strings = {"cost", "note"})
  void refusesADeniedOrUnmaskedField(String field) {
    var source = plan.root().scan().source();
    var column = new Expr.Column(source, source.entity().stored(field));

    assertThatThrownBy(
            () ->
                Verifier.verify(
                    plan.withRoot(
                        plan.root().withOutputs(List.of(new Output.Value("x", column, false)))),
                    false))
        .hasMessageContaining("leave to read " + field);
    assertThatThrownBy(
            () ->
                Verifier.verify(
                    plan.withRoot(plan.root().withOrder(List.of(new Sort(column, false)))), false))
        .hasMessageContaining("leave to read " + field);
  }

  private Plan changed(UnaryOperator<Scan> change) {
    return plan.withRoot(
        new Rewriter() {
          @Override
          public Expr expr(Expr expr) {
            return expr instanceof Expr.Rule ? expr : super.expr(expr);
          }

          @Override
          public Scan scan(Scan scan) {
            return change.apply(super.scan(scan));
          }
        }.level(plan.root()));
  }
}
