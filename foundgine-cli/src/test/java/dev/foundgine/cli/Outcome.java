package dev.foundgine.cli;

import java.io.PrintWriter;
import java.io.StringWriter;

/** What a user sees of one command. */
record Outcome(int exitCode, String out, String err) {

  /** Runs the command in this JVM. */
  static Outcome of(String... arguments) {
    var out = new StringWriter();
    var err = new StringWriter();
    int exitCode = Main.run(new PrintWriter(out), new PrintWriter(err), arguments);
    return new Outcome(exitCode, out.toString(), err.toString());
  }
}
