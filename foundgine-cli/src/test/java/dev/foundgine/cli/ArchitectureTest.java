package dev.foundgine.cli;

import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import org.junit.jupiter.api.Test;

/** Holds each module to what it may use. It is here because this module sees all the others. */
class ArchitectureTest {
  private static final JavaClasses PRODUCT =
      new ClassFileImporter()
          .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
          .importPackages("dev.foundgine");

  private static final String POSTGRES = "dev.foundgine.postgres..";
  private static final String SERVER = "dev.foundgine.server..";
  private static final String EMBEDDED = "dev.foundgine.embedded..";
  private static final String CLI = "dev.foundgine.cli..";
  private static final String SAMPLE = "dev.foundgine.samples.supplychain..";
  private static final String WORKLOAD = "dev.foundgine.samples.workload..";
  private static final DescribedPredicate<JavaClass> CORE =
      resideInAPackage("dev.foundgine..")
          .and(
              DescribedPredicate.not(
                  resideInAnyPackage(POSTGRES, SERVER, EMBEDDED, CLI, SAMPLE, WORKLOAD)));

  private static final DescribedPredicate<JavaClass> DRIVERS =
      resideInAnyPackage(
          "java.sql..",
          "javax.sql..",
          "org.postgresql..",
          "io.vertx.pgclient..",
          "io.vertx.sqlclient..");
  private static final DescribedPredicate<JavaClass> HTTP =
      resideInAnyPackage(
          "java.net.http..",
          "io.vertx.core.http..",
          "io.vertx.ext.web..",
          "io.modelcontextprotocol..");

  @Test
  void coreUsesNoOtherModuleNoDriverAndNoHttp() {
    forbid(
        CORE,
        resideInAnyPackage(POSTGRES, SERVER, EMBEDDED, CLI, "io.vertx..", "io.netty..")
            .or(DRIVERS)
            .or(HTTP));
  }

  @Test
  void postgresUsesOnlyCoreAndOneDriver() {
    forbid(
        resideInAPackage(POSTGRES),
        resideInAnyPackage(SERVER, EMBEDDED, CLI, "java.sql..", "org.postgresql..").or(HTTP));
  }

  @Test
  void serverUsesOnlyCoreAndNoDriver() {
    forbid(resideInAPackage(SERVER), resideInAnyPackage(POSTGRES, EMBEDDED, CLI).or(DRIVERS));
  }

  @Test
  void embeddedUsesNoOtherModule() {
    forbid(resideInAPackage(EMBEDDED), resideInAnyPackage(POSTGRES, SERVER, CLI).or(CORE));
  }

  @Test
  void sampleUsesOnlyThePublicApi() {
    var allowed =
        resideInAnyPackage(
            SAMPLE, "dev.foundgine.command", "dev.foundgine.client", "dev.foundgine.answer");
    forbid(
        resideInAPackage(SAMPLE),
        resideInAPackage("dev.foundgine..").and(DescribedPredicate.not(allowed)).or(DRIVERS));
  }

  @Test
  void workloadUsesNoOtherModule() {
    forbid(
        resideInAPackage(WORKLOAD),
        resideInAPackage("dev.foundgine..")
            .and(DescribedPredicate.not(resideInAPackage(WORKLOAD))));
  }

  @Test
  void onlyTheCommandLineUsesPicocli() {
    noClasses()
        .that()
        .resideOutsideOfPackage(CLI)
        .should()
        .dependOnClassesThat()
        .resideInAPackage("picocli..")
        .check(PRODUCT);
  }

  @Test
  void packagesHaveNoCycles() {
    slices().matching("dev.foundgine.(**)").should().beFreeOfCycles().check(PRODUCT);
  }

  private static void forbid(
      DescribedPredicate<JavaClass> module, DescribedPredicate<JavaClass> forbidden) {
    noClasses().that(module).should().dependOnClassesThat(forbidden).check(PRODUCT);
  }
}
