package dev.foundgine.capability;

import dev.foundgine.client.Intent;
import dev.foundgine.client.Records;
import dev.foundgine.command.Work;
import dev.foundgine.execution.Call;
import dev.foundgine.model.Caller;
import dev.foundgine.model.Role;
import dev.foundgine.syntax.Json;
import dev.foundgine.write.Unit;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.List;

/**
 * A command's view of its transaction.
 *
 * @param role the command's
 */
record CommandWork(Unit unit, Call call, Role role, ZoneId zone) implements Work {

  @Override
  public Caller caller() {
    return call.caller();
  }

  @Override
  public Instant now() {
    return call.now();
  }

  @Override
  public LocalDate today() {
    return LocalDate.ofInstant(call.now(), zone);
  }

  @Override
  public <R extends Record> List<R> query(Intent intent, Class<R> row) {
    return Records.rows(unit.query(role, intent.selecting(row)), row);
  }

  @Override
  public <R extends Record> List<R> queryAsCaller(Intent intent, Class<R> row) {
    return Records.rows(unit.query(call.role(), intent.selecting(row)), row);
  }

  @Override
  public <R extends Record> List<R> write(Intent intent, Class<R> row) {
    return Records.rows(
        Json.asArray(Records.plain(unit.writeAmongOthers(role, intent.selecting(row)))), row);
  }

  @Override
  public void write(Intent intent) {
    unit.writeAmongOthers(
        role, intent.containsKey("steps") ? intent : intent.with("select", false));
  }
}
