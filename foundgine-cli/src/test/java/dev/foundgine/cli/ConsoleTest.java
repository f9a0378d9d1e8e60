package dev.foundgine.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.options.AriaRole;
import com.microsoft.playwright.options.ColorScheme;
import dev.foundgine.cli.demo.SupplyChain;
import dev.foundgine.embedded.EmbeddedDatabase;
import dev.foundgine.engine.Channel;
import dev.foundgine.engine.Engine;
import dev.foundgine.server.Server;
import dev.foundgine.server.ServerSettings;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Uses the console as a person would, on the sample. */
class ConsoleTest {
  private static final String MARKUP = "<img src=x onerror=alert(1)>";

  private static Chromium chromium;
  private static Backend backend;
  private static Engine engine;
  private static Server demo;

  private final List<String> problems = new ArrayList<>();

  @BeforeAll
  static void serve() {
    chromium = new Chromium();
    var sql =
        SupplyChain.sql() + "update sales.customers set name = '" + MARKUP + "' where id = 2;";
    backend = Backend.open(SupplyChain.model(), EmbeddedDatabase.shared().createDatabase(sql));
    engine = SupplyChain.setUp(backend.engine()).build();
    demo =
        backend.serve(
            engine,
            new ServerSettings(Serving.LOOPBACK, 0, null)
                .withConsole(SupplyChain.console(engine.model())));
  }

  @AfterAll
  static void close() {
    if (chromium != null) {
      chromium.close();
      backend.close();
    }
  }

  @AfterEach
  void thePageHadNoErrorAndNeededNoNetwork() {
    assertThat(problems).isEmpty();
  }

  @Test
  void oneSentenceIsAnsweredDifferentlyForEachActor() {
    var page = open(demo, ColorScheme.LIGHT);
    assertThat(waitFor(page, "po-7734"))
        .contains("po-7791", "Supplier.NegotiatedCost")
        .doesNotContain("Stages");

    press(page, "admin");
    assertThat(waitFor(page, "Stages")).contains("Acme Industrial").doesNotContain("po-7734");
    assertThat(page.locator("details").count()).isEqualTo(12);
    Chromium.screenshot(page, "console-ask");
    page.locator("summary").nth(6).click();
    assertThat(waitFor(page, "\"decision\": \"allow\"")).contains("tenant-1");

    press(page, "alice");
    assertThat(waitFor(page, "not_found")).doesNotContain("Acme");
  }

  @Test
  void aQuestionIsAnsweredByChoosingWithTheKeyboard() {
    var page = open(demo, ColorScheme.DARK);
    press(page, "bob");
    ask(page, "overdue POs from our top vendor in California");
    assertThat(waitFor(page, "tie for first place"))
        .contains("Northstar Supply", "Southline Parts");
    Chromium.screenshot(page, "console-question");

    page.locator(".choice", new Page.LocatorOptions().setHasText("Southline")).press("Enter");
    assertThat(waitFor(page, "Southline Parts (")).doesNotContain("Northstar");

    ask(page, "active suppliers");
    page.locator(".choice", new Page.LocatorOptions().setHasText("certified")).click();
    assertThat(waitFor(page, "Evidence")).contains("\"certified\": true");
  }

  @Test
  void dataStaysTextAndAFaultSaysWhereItIs() {
    var page = open(demo, ColorScheme.LIGHT);
    press(page, "bob");
    ask(page, "{\"resource\": \"customer\"}");
    waitFor(page, MARKUP);
    assertThat(page.locator("main img").count()).isZero();

    ask(page, "{\"resource\": \"customer\", \"select\": [\"nmae\"]}");
    assertThat(waitFor(page, "Did you mean")).contains("select[0]");
  }

  @Test
  void theModelShowsWhatThisRoleMayReadAndWrite() {
    var page = open(demo, ColorScheme.LIGHT);
    press(page, "dave");
    page.getByRole(AriaRole.LINK, new Page.GetByRoleOptions().setName("Model")).click();
    named(page, "Inventory").press("Enter");

    assertThat(waitFor(page, "reorderLevel"))
        .contains("read, update", "Supplier")
        .doesNotContain("Customer");
    Chromium.screenshot(page, "console-model");
  }

  @Test
  void aPendingWriteIsReviewedAndApproved() {
    var write =
        "{\"operation\": \"update\", \"resource\": \"inventory\", \"where\": {\"id\": 11}, \"set\": {\"reorderLevel\": 900}, \"idempotencyKey\": \"console\"}";
    var page = open(demo, ColorScheme.DARK);
    press(page, "dave");
    ask(page, write);
    waitFor(page, "approval_required");

    page.getByRole(AriaRole.LINK, new Page.GetByRoleOptions().setName("Approvals")).click();
    press(page, "admin");
    named(page, "Approve").waitFor();
    assertThat(page.locator("#page-approvals tr.changed").innerText())
        .containsSubsequence("reorderLevel", "50", "900");
    Chromium.screenshot(page, "console-approval");
    press(page, "Approve");
    waitFor(page, "Decided by admin");

    var again =
        engine
            .execute(engine.actor("dave").orElseThrow(), write.getBytes(UTF_8), Channel.HTTP)
            .toCompletableFuture()
            .join();
    assertThat(again.text()).contains("\"approvedBy\":\"admin\"", "\"replayed\":false");
  }

  @Test
  void outsideTheDemoItHasOnlyTheTokenThatIsTypedIn() {
    var page =
        open(
            backend.serve(engine, new ServerSettings(Serving.LOOPBACK, 0, null)),
            ColorScheme.LIGHT);
    ask(page, "{\"resource\": \"carrier\"}");
    waitFor(page, "unauthenticated");
    assertThat(page.locator("#actors").isHidden()).isTrue();

    page.getByLabel("Bearer token").fill("demo-alice");
    page.getByLabel("Bearer token").press("Enter");
    waitFor(page, "2 rows");
    assertThat(
            page.evaluate("localStorage.length + sessionStorage.length + document.cookie.length"))
        .isEqualTo(0);
  }

  private Page open(Server server, ColorScheme scheme) {
    return chromium.open(Serving.url(Serving.LOOPBACK, server) + "/", scheme, problems);
  }

  private static void ask(Page page, String text) {
    page.getByLabel("A sentence").fill(text);
    page.getByLabel("A sentence").press("Enter");
  }

  private static void press(Page page, String button) {
    named(page, button).click();
  }

  private static Locator named(Page page, String button) {
    return page.getByRole(
        AriaRole.BUTTON, new Page.GetByRoleOptions().setName(button).setExact(true));
  }

  /** The visible text of the page, once it holds {@code text}. */
  private static String waitFor(Page page, String text) {
    page.waitForCondition(() -> page.locator("main").innerText().contains(text));
    return page.locator("main").innerText();
  }
}
