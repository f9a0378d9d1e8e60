package dev.foundgine.builder;

import dev.foundgine.client.Intent;
import dev.foundgine.model.Limit;
import dev.foundgine.model.Model;
import dev.foundgine.model.ModelException;
import dev.foundgine.modelfile.ModelFile;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Map;
import java.util.function.Consumer;

/**
 * Declares a model.
 *
 * <pre>{@code
 * Model model = new ModelBuilder()
 *     .entity("Book", "books", book -> book.key("id").field("id", INT).field("title", TEXT))
 *     .role("reader", role -> role.read("Book"))
 *     .build();
 * }</pre>
 */
public final class ModelBuilder extends Part<ModelBuilder> {

  public ModelBuilder() {
    super(new Node());
    node.put("version", 1);
  }

  public ModelBuilder timeZone(ZoneId zone) {
    return with("timeZone", zone.equals(ZoneOffset.UTC) ? "UTC" : zone.getId());
  }

  /** {@code table} is in SQL's spelling, so a name with capitals needs its quotes. */
  public ModelBuilder entity(String name, String table, Consumer<EntityBuilder> entity) {
    entity.accept(new EntityBuilder(node.section("entities").add(name)).with("table", table));
    return this;
  }

  public ModelBuilder role(String name, Consumer<RoleBuilder> role) {
    role.accept(new RoleBuilder(node.section("roles").add(name)));
    return this;
  }

  /** A capability that fills in an intent, in which {@code "$name"} stands for an argument. */
  public ModelBuilder capability(
      String name, Intent template, Consumer<CapabilityBuilder> capability) {
    capability.accept(newCapability(name).with("intent", template));
    return this;
  }

  /** A capability written in Java, whose work is done under {@code role}. */
  public ModelBuilder command(String name, String role, Consumer<CapabilityBuilder> capability) {
    capability.accept(newCapability(name).with("command", Map.of("role", role)));
    return this;
  }

  public ModelBuilder limit(Limit limit, int value) {
    node.section("limits").put(limit.key(), limit == Limit.TIMEOUT ? value + "ms" : value);
    return this;
  }

  /**
   * Checks the model as a file's would be.
   *
   * @throws ModelException with every fault, each at the line of Java that caused it
   */
  public Model build() {
    return check().orThrow();
  }

  /** The model, if it is sound, with its errors and its warnings. */
  public ModelFile.Checked check() {
    return ModelFile.check(node.toYaml());
  }

  private CapabilityBuilder newCapability(String name) {
    return new CapabilityBuilder(node.section("capabilities").add(name));
  }
}
