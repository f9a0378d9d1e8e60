package dev.foundgine.plan;

import static org.assertj.core.api.Assertions.assertThat;

import dev.foundgine.execution.Fixture;
import dev.foundgine.graph.Expr;
import dev.foundgine.graph.Operator;
import dev.foundgine.graph.Sort;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PlannerTest {

  @Test
  void theKeyEndsTheOrderInItsLastDirectionAndOnlyOnce() {
    assertThat(Fixture.plan("{`resource`:`book`,`orderBy`:[`pages desc`]}").root().order())
        .extracting(Sort::descending)
        .containsExactly(true, true);
    assertThat(Fixture.plan("{`resource`:`book`,`orderBy`:[`id desc`]}").root().order()).hasSize(1);
  }

  @Test
  void aJoinGoesWithTheFieldThatNeededIt() {
    assertThat(Fixture.plan("{`resource`:`book`,`select`:[`dearFloor`]}").root().scan().joins())
        .isEmpty();
    assertThat(
            Fixture.plan("{`resource`:`book`,`select`:[`dearFloor`],`orderBy`:[`shelf.name`]}")
                .root()
                .scan()
                .joins())
        .hasSize(1);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "pages * 2 > 1 | true",
        "shelf.books.exists(b, b.pages * 2 > 1) | true",
        "pages > 1 | false",
        "pages > 1 + 2 | false"
      })
  void onlyAConditionThatARowCanMakeFailIsGuarded(String condition, boolean guarded) {
    var filter =
        Fixture.plan("{`resource`:`book`,`where`:{`expr`:`" + condition + "`}}")
            .root()
            .scan()
            .filter();

    assertThat(filter instanceof Expr.Apply apply && apply.operator() == Operator.IF)
        .isEqualTo(guarded);
  }
}
