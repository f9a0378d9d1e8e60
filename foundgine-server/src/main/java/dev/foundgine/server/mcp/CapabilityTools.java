package dev.foundgine.server.mcp;

import dev.foundgine.capability.Offer;
import dev.foundgine.engine.Channel;
import dev.foundgine.engine.Engine;
import dev.foundgine.model.Capability;
import dev.foundgine.model.Model;
import dev.foundgine.server.schema.CapabilitySchema;
import dev.foundgine.server.schema.Offers;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One tool for each of a model's named capabilities. */
final class CapabilityTools {
  private CapabilityTools() {}

  static List<Tool> of(Engine engine, Model model) {
    var offers = Offers.of(engine, model);
    return model.capabilities().all().stream()
        .map(each -> tool(engine, each, Objects.requireNonNull(offers.get(each.name()))))
        .toList();
  }

  private static Tool tool(Engine engine, Capability capability, Offer offer) {
    var name = offer.name();
    return new Tool(
        name,
        Objects.requireNonNullElse(offer.description(), name.replace('_', ' ')),
        CapabilitySchema.of(offer),
        effect(capability, offer),
        caller -> engine.offered(caller).stream().anyMatch(own -> own.name().equals(name)),
        (caller, arguments) -> engine.invoke(caller, name, arguments, Channel.MCP));
  }

  private static Tool.Effect effect(Capability capability, Offer offer) {
    if (!offer.writes()) {
      return Tool.Effect.READS;
    }
    return capability instanceof Capability.Template template && onlyCreates(template.intent())
        ? Tool.Effect.ADDS
        : Tool.Effect.CHANGES;
  }

  private static boolean onlyCreates(@Nullable Object intent) {
    return intent instanceof Map<?, ?> write
        && ("create".equals(write.get("operation"))
            || (write.get("steps") instanceof List<?> steps
                && steps.stream().allMatch(CapabilityTools::onlyCreates)));
  }
}
