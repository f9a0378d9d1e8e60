package dev.foundgine.cli.demo;

import dev.foundgine.model.Model;
import dev.foundgine.syntax.Json;
import java.util.TreeMap;

/** Tells the user of a served sample who they can be, and gives them requests to paste. */
public final class Welcome {
  private Welcome() {}

  public static void print(Terminal terminal, String serverUrl, Model model) {
    String authorization = "Bearer " + SupplyChain.token(SupplyChain.AGENT);
    terminal.print(terminal.bold("Serving the supply-chain sample at " + serverUrl));
    terminal.print(
        "Its clock stands at %s. Ctrl-C stops it and removes its database."
            .formatted(SupplyChain.TODAY));

    terminal.print("Open that address in a browser for the console.");

    terminal.heading("Actors");
    String row = "%-16s %-20s %s";
    terminal.print(terminal.faint(row.formatted("token", "role", "tenant")));
    for (var actor : new TreeMap<>(model.actors()).values()) {
      var caller = actor.caller();
      terminal.print(row.formatted(SupplyChain.token(caller.id()), caller.role(), caller.tenant()));
    }

    terminal.heading("Over HTTP");
    terminal.print(
        """
        curl %1$s/foundgine/capabilities -H 'Authorization: %2$s'

        curl %1$s/foundgine/execute -H 'Authorization: %2$s' \\
          -H 'Content-Type: application/json' \\
          -d '%3$s'
        """
            .formatted(serverUrl, authorization, Json.text(SupplyChain.intent())));

    terminal.heading("In an MCP client's settings");
    terminal.print(
        """
        {"mcpServers": {"foundgine": {
          "type": "http",
          "url": "%s/mcp",
          "headers": {"Authorization": "%s"}}}}

        Then ask: %s
        """
            .formatted(serverUrl, authorization, SupplyChain.QUESTION));
  }
}
