package dev.foundgine.engine;

import dev.foundgine.answer.Answer;
import dev.foundgine.answer.Refusal;
import dev.foundgine.capability.Capabilities;
import dev.foundgine.capability.Offer;
import dev.foundgine.discovery.Discovery;
import dev.foundgine.execution.Gate;
import dev.foundgine.execution.Provider;
import dev.foundgine.grounding.Grounder;
import dev.foundgine.intent.ClaimsReader;
import dev.foundgine.model.Caller;
import dev.foundgine.model.Limit;
import dev.foundgine.model.Model;
import dev.foundgine.model.Role;
import dev.foundgine.read.Reads;
import dev.foundgine.syntax.Digests;
import dev.foundgine.write.Writes;
import java.time.LocalDate;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One model on one provider, with everything that is derived from them. It is replaced whole. */
final class Deployment {

  /** What is worked out for each role. */
  record Seat(
      Role role, Discovery discovery, Grounder grounder, List<Offer> offers, boolean mayWrite) {}

  private final Pipeline.Settings settings;
  private final Reads reads;
  private final Writes writes;
  private final Capabilities capabilities;
  private final ClaimsReader claims;
  private final Admission admission;
  private final Map<String, Caller> callersByToken = new HashMap<>();
  private final Map<String, Seat> seats = new HashMap<>();

  Deployment(Model model, Provider provider, Gate gate, Pipeline.Settings settings) {
    this.settings = settings;
    this.reads = new Reads(model, provider, gate);
    this.writes = new Writes(reads);
    this.capabilities = new Capabilities(model, settings.commands());
    this.claims = new ClaimsReader(model);
    this.admission = new Admission(model.limits());
    for (var role : model.roles().all()) {
      var view = reads.view(role);
      boolean mayWrite =
          model.entities().all().stream().anyMatch(entity -> role.write(model, entity).isPresent());
      seats.put(
          role.name(),
          new Seat(
              role,
              new Discovery(model, view),
              new Grounder(model, view),
              capabilities.offeredTo(role),
              mayWrite));
    }
    model.actors().values().stream()
        .filter(actor -> actor.tokenSha256() != null)
        .forEach(actor -> callersByToken.put(actor.tokenSha256(), actor.caller()));
  }

  Model model() {
    return reads.model();
  }

  Reads reads() {
    return reads;
  }

  Writes writes() {
    return writes;
  }

  Capabilities capabilities() {
    return capabilities;
  }

  ClaimsReader claims() {
    return claims;
  }

  Admission admission() {
    return admission;
  }

  Optional<Caller> authenticate(String token) {
    // Only digests are compared, so the time that a look-up takes says nothing about a token.
    return Optional.ofNullable(callersByToken.get(Digests.sha256(token)));
  }

  Seat seatOf(Caller caller) {
    var seat = seats.get(caller.role());
    if (seat == null) {
      throw Refusal.denied("unknown_role", "", "The caller's role is not in the model.", null);
    }
    return seat;
  }

  List<Offer> offered(Caller caller) {
    var seat = seats.get(caller.role());
    return seat == null ? List.of() : seat.offers();
  }

  boolean mayWrite(Caller caller) {
    var seat = seats.get(caller.role());
    return seat != null && seat.mayWrite();
  }

  Answer discover(Caller caller, @Nullable String entity, Channel channel) {
    var discovery = seatOf(caller).discovery();
    var today = LocalDate.ofInstant(settings.clock().instant(), model().timeZone());
    return entity == null || entity.isBlank()
        ? discovery.overview(today, mostCharacters(channel))
        : discovery.entity(entity, today);
  }

  int mostCharacters(Channel channel) {
    return channel == Channel.MCP ? model().limits().get(Limit.MCP_CHARACTERS) : Integer.MAX_VALUE;
  }
}
