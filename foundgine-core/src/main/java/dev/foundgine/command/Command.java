package dev.foundgine.command;

/**
 * A capability written in Java. The model declares it, with the role that it runs under; a plugin
 * supplies it through {@link java.util.ServiceLoader}. It gets authorization, a transaction, replay
 * protection, dry run, approval and a receipt from the engine.
 *
 * @param <A> its arguments; see {@link dev.foundgine.client.Records} for the types that they may
 *     have
 */
public interface Command<A extends Record> {

  /** Its name under the model's {@code capabilities}. */
  String name();

  Class<A> arguments();

  /**
   * Does the work. It may block, and may be run again, so it must have no effect but through {@code
   * work}. To refuse, throw a {@link dev.foundgine.answer.Refusal}; everything is then undone.
   *
   * @return the answer's {@code data}: a record or a map for one row, or a list of them. The caller
   *     gets it as it stands, so return only what any caller of the command may know.
   */
  Object run(A arguments, Work work);
}
