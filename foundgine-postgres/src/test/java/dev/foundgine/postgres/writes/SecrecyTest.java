package dev.foundgine.postgres.writes;

import static org.assertj.core.api.Assertions.assertThat;

import dev.foundgine.postgres.reads.Served;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What a write's answer must not give away. */
class SecrecyTest {
  private static final Ward WARD = new Ward();

  @AfterAll
  static void close() {
    WARD.served.close();
  }

  /** Doctor 3 is hidden from the desk, and whatever else fails has to fail alike without her. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "{`doctorId`:3}",
        "{`doctorId`:3,`room`:1}",
        "{`doctorId`:3,`note`:`look`}",
        "{`doctorId`:3,`note`:`late`}",
        "{`doctorId`:1,`badge`:`three`}",
        "{`doctorId`:3,`badge`:`nobody`}",
        "[{`doctorId`:1},{`doctorId`:3}]"
      })
  void aHiddenRowIsRefusedAsAMissingOneIs(String values) {
    var create = "{`operation`:`create`,`resource`:`visit`,`values`:" + values + "}";
    WARD.reset();
    var hidden = WARD.write("desk", create);
    WARD.execute("delete from doctors where id = 3");

    assertThat(WARD.write("desk", create).text())
        .isEqualTo(hidden.text())
        .contains("broken_reference");
  }

  @Test
  void aCommandsPreviewShowsItsCallerOnlyWhatThatCanRead() {
    WARD.reset();

    var dryRun = WARD.write("porter", "rest {`id`:1,`dryRun`:true}");
    var waiting = WARD.write("porter", "rest {`id`:3}");

    assertThat(dryRun.text())
        .contains(Served.json("`before`:{`id`:1},`after`:{`id`:1}"))
        .doesNotContain("badge");
    assertThat(List.of(waiting.text(), WARD.approvals("porter")))
        .allSatisfy(
            text -> assertThat(text).contains(Fixture.approvalOf(waiting)).doesNotContain("three"));
    assertThat(WARD.approvals("admin")).contains("three").doesNotContain("sendersPreview");
  }
}
