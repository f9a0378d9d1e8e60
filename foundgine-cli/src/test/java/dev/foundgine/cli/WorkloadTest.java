package dev.foundgine.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import com.microsoft.playwright.options.ColorScheme;
import com.sun.net.httpserver.SimpleFileServer;
import dev.foundgine.client.Intent;
import dev.foundgine.client.Where;
import dev.foundgine.command.Command;
import dev.foundgine.command.Work;
import dev.foundgine.samples.supplychain.CancelOrder;
import dev.foundgine.samples.workload.Report;
import dev.foundgine.samples.workload.ReportFiles;
import dev.foundgine.samples.workload.Settings;
import dev.foundgine.samples.workload.Workload;
import dev.foundgine.syntax.Digests;
import dev.foundgine.syntax.Json;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The workload passes on the sample, and fails on a sample that has been broken. */
class WorkloadTest {
  private static final Settings LONG_ENOUGH = new Settings(5, 400, 20260823, 1);

  /** One run of the command serves as the test of each security case, too. */
  @TestFactory
  Stream<DynamicTest> theCommandPassesAndPublishes(@TempDir Path folder) {
    var site = folder.resolve("site");
    var outcome = Outcome.of("demo", "--workload", "--reports=" + folder, "--publish=" + site);

    String json = ServedSample.read(folder.resolve(ReportFiles.JSON));
    var report = Json.asObject(Json.parse(json));
    var whole =
        dynamicTest(
            "the report",
            () -> {
              assertThat(outcome.exitCode()).as(outcome.err()).isZero();
              assertThat(Json.asArray(report.get("steps"))).hasSize(25);
              assertThat(json).contains("\"NY\"", "Northstar Supply", "Acme Industial", "plan:");
              assertThat(folder.resolve(ReportFiles.MARKDOWN))
                  .content()
                  .contains("| no token | GraphQL |");
              assertThat(site.resolve(ReportFiles.JSON)).hasContent(json);
              assertThat(site.resolve("manifest.json"))
                  .content()
                  .contains(Digests.sha256(json), ReportFiles.PAGE);
            });
    var cases =
        Json.asArray(report.get("securityCases")).stream()
            .map(Json::asObject)
            .map(
                each ->
                    dynamicTest(
                        each.get("name") + ", over " + each.get("transport"),
                        () -> assertThat(each.get("passed")).as("%s", each).isEqualTo(true)));
    return Stream.concat(
        Stream.of(whole, dynamicTest("the page", () -> drawsTheReport(site))), cases);
  }

  private static void drawsTheReport(Path site) throws IOException {
    var markup = "<img src=x onerror=alert(1)>";
    var report = site.resolve(ReportFiles.JSON);
    var problems = new ArrayList<String>();
    var host =
        SimpleFileServer.createFileServer(
            new InetSocketAddress(InetAddress.getLoopbackAddress(), 0),
            site,
            SimpleFileServer.OutputLevel.NONE);
    host.start();
    try (var chromium = new Chromium()) {
      var page =
          chromium.open(
              "http://localhost:" + host.getAddress().getPort() + "/", ColorScheme.LIGHT, problems);
      page.waitForCondition(() -> page.locator("#verdict").textContent().equals("Passed"));
      assertThat(page.locator("main").innerText())
          .contains("place_order", "no token", "25 of 25 steps");
      Chromium.screenshot(page, "report");

      Files.writeString(report, Files.readString(report).replace("no token", markup));
      page.reload();
      page.waitForCondition(() -> page.locator("#security").innerText().contains(markup));
      assertThat(page.locator("img").count()).isZero();
      assertThat(problems).isEmpty();
    } finally {
      host.stop(0);
    }
  }

  @Test
  void oneSeedGivesOneSequence() {
    var first = calls(7);

    assertThat(first).hasSize(120).isEqualTo(calls(7)).isNotEqualTo(calls(8));
  }

  @Test
  void botsAtOnceConserveTheStock() {
    var run = run(new ServedSample(), new Settings(5, 40, 1, 4));

    assertThat(run.steps()).hasSize(160).allMatch(step -> step.problem() == null);
    assertThat(run.problem()).isNull();
  }

  @Test
  void failsWhenCustomersSeeEveryOrder() {
    var sample =
        new ServedSample(
            model -> model.replace("Order: {fields: all, via: customer}", "Order: all"));

    var last = run(sample, LONG_ENOUGH).steps().getLast();

    assertThat(last.actor()).matches("alice|customer.");
    assertThat(last.problem()).containsAnyOf("The answer's", "Expected not_found");
  }

  @Test
  void failsWhenStockIsNotReturned() {
    var run = run(new ServedSample(UnaryOperator.identity(), new Forgetful()), LONG_ENOUGH);

    assertThat(run.steps().getLast().capability()).isEqualTo("cancel_order");
    assertThat(run.steps().getLast().problem()).startsWith("Stock plus live allocations");
    assertThat(run.problem()).startsWith("Stock plus live allocations");
  }

  @ParameterizedTest
  @CsvSource({
    "SUPPLY_CHAIN_CUSTOMERS, 6, from 1 to 5",
    "SUPPLY_CHAIN_STEPS, 0, from 1 to",
    "SUPPLY_CHAIN_SEED, soon, a whole number"
  })
  void aBadSettingIsNamed(String name, String value, String message) {
    assertThatThrownBy(() -> Settings.of(Map.of(name, value), 1))
        .hasMessageContainingAll(name, message);
  }

  private static List<String> calls(long seed) {
    var steps = run(new ServedSample(), new Settings(5, 120, seed, 1)).steps();
    assertThat(steps).extracting(Report.Step::problem).containsOnlyNulls();
    return steps.stream()
        .map(step -> step.actor() + step.capability() + step.arguments() + step.actual())
        .toList();
  }

  private static Workload.Bots run(ServedSample sample, Settings settings) {
    try (sample) {
      return new Workload(sample.mcp, sample.databaseUrl, settings, line -> {}).runBots();
    }
  }

  /** Cancels as the sample does, and then takes one of the returned units away again. */
  private static final class Forgetful implements Command<CancelOrder.Arguments> {
    @Override
    public String name() {
      return "cancel_order";
    }

    @Override
    public Class<CancelOrder.Arguments> arguments() {
      return CancelOrder.Arguments.class;
    }

    @Override
    public Object run(CancelOrder.Arguments arguments, Work work) {
      record Product(int productId) {}
      record Drawn(Product orderItem, int warehouseId) {}
      var cancelled = new CancelOrder().run(arguments, work);
      var allocations =
          Intent.query("allocation").where(Where.eq("orderItem.orderId", arguments.orderId()));
      var drawn = work.query(allocations, Drawn.class).getFirst();
      work.write(
          Intent.update("inventory")
              .where(Where.eq("productId", drawn.orderItem().productId()))
              .where(Where.eq("warehouseId", drawn.warehouseId()))
              .add("quantityOnHand", -1));
      return cancelled;
    }
  }
}
