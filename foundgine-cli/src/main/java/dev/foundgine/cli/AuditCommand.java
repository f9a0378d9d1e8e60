package dev.foundgine.cli;

import dev.foundgine.ledger.Receipt;
import dev.foundgine.postgres.write.AuditTrail;
import dev.foundgine.syntax.Json;
import java.time.Instant;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeParseException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;
import picocli.CommandLine.TypeConversionException;

@Command(
    name = "audit",
    description = "Print the latest committed writes, oldest first, one JSON object a line.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class AuditCommand implements Runnable {
  private static final int MOST = 100_000;

  @Spec private CommandSpec command;
  @Mixin private DatabaseOption database;

  @Option(names = "--tenant", paramLabel = "T", description = "Only this tenant's.")
  private @Nullable String tenant;

  @Option(names = "--actor", paramLabel = "A", description = "Only this actor's.")
  private @Nullable String actor;

  @Option(
      names = "--key",
      paramLabel = "K",
      description = "Only those with this idempotency key or receipt id.")
  private @Nullable String key;

  @Option(
      names = "--since",
      paramLabel = "TIME",
      converter = Moment.class,
      description = "Only from this time on: 2026-08-31 (UTC) or 2026-08-31T09:30:00+02:00.")
  private @Nullable Instant since;

  @Option(
      names = "--limit",
      paramLabel = "N",
      defaultValue = "100",
      description = "At most this many. Default: ${DEFAULT-VALUE}.")
  private int limit;

  @Override
  public void run() {
    var commandLine = command.commandLine();
    if (limit < 1 || limit > MOST) {
      throw new ParameterException(commandLine, "--limit is a number from 1 to " + MOST + ".");
    }
    var filter = new AuditTrail.Filter(tenant, actor, key, since, limit + 1);
    var receipts = database.use(connected -> AuditTrail.read(connected, filter));
    if (receipts.size() > limit) {
      commandLine.getErr().println("Earlier writes match too. Raise --limit to see them.");
      receipts = receipts.subList(1, receipts.size());
    }
    receipts.forEach(receipt -> commandLine.getOut().println(line(receipt)));
  }

  private static String line(Receipt receipt) {
    return Json.text(
        Json.object(
            "id", receipt.id(),
            "at", receipt.at().toString(),
            "tenant", receipt.tenant(),
            "actor", receipt.actor(),
            "role", receipt.role(),
            "idempotencyKey", receipt.idempotencyKey(),
            "request", new Json.Raw(receipt.request()),
            "claims", new Json.Raw(receipt.claims()),
            "affected", receipt.affected(),
            "rows", new Json.Raw(receipt.rows()),
            "planFingerprint", receipt.planFingerprint(),
            "authorizationBinding", receipt.binding(),
            "approvedBy", receipt.approvedBy()));
  }

  static final class Moment implements ITypeConverter<Instant> {
    @Override
    public Instant convert(String text) {
      try {
        return text.contains("T")
            ? OffsetDateTime.parse(text).toInstant()
            : LocalDate.parse(text).atStartOfDay(ZoneOffset.UTC).toInstant();
      } catch (DateTimeParseException e) {
        throw new TypeConversionException(
            "'" + text + "' is not a time such as 2026-08-31 or 2026-08-31T09:30:00Z");
      }
    }
  }
}
