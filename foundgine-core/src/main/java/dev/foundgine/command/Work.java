package dev.foundgine.command;

import dev.foundgine.client.Intent;
import dev.foundgine.model.Caller;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;

/**
 * A command's way to the database: intents, within its transaction and its caller's tenant. If one
 * is refused, the whole command is, even if it catches the refusal.
 */
public interface Work {

  Caller caller();

  Instant now();

  /** In the model's time zone. */
  LocalDate today();

  /**
   * Every row that matches, under the command's role. Without a selection, {@code row}'s is used.
   */
  <R extends Record> List<R> query(Intent intent, Class<R> row);

  /** The same under the caller's own role: what does not come back is not the caller's to touch. */
  <R extends Record> List<R> queryAsCaller(Intent intent, Class<R> row);

  /** Writes under the command's role, and returns the rows that it wrote. */
  <R extends Record> List<R> write(Intent intent, Class<R> row);

  /** Writes under the command's role. */
  void write(Intent intent);
}
