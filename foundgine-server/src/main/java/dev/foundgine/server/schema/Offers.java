package dev.foundgine.server.schema;

import dev.foundgine.capability.Offer;
import dev.foundgine.engine.Engine;
import dev.foundgine.intent.Envelope;
import dev.foundgine.model.Caller;
import dev.foundgine.model.Capability;
import dev.foundgine.model.Model;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Every capability of a model, whoever may call it. */
public final class Offers {
  private Offers() {}

  /** By name. One that no role has is there too, so that a door denies it like any other. */
  public static Map<String, Offer> of(Engine engine, Model model) {
    var offers = new LinkedHashMap<String, Offer>();
    for (var capability : model.capabilities().all()) {
      offers.put(capability.name(), unoffered(capability));
    }
    for (var role : model.roles().all()) {
      for (var offer : engine.offered(new Caller("", role.name(), null))) {
        offers.put(offer.name(), offer);
      }
    }
    return offers;
  }

  private static Offer unoffered(Capability capability) {
    return switch (capability) {
      case Capability.Command command -> new Offer(command.name(), null, List.of(), true, Set.of());
      case Capability.Template template ->
          new Offer(
              template.name(),
              null,
              template.arguments().stream()
                  .filter(argument -> !argument.name().equalsIgnoreCase("idempotencyKey"))
                  .toList(),
              Envelope.isWrite(template.intent()),
              Set.of());
    };
  }
}
