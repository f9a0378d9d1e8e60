package dev.foundgine.cli;

import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.lang.management.ManagementFactory;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import javax.management.JMException;
import javax.management.JMRuntimeException;
import javax.management.ObjectName;
import org.slf4j.LoggerFactory;

/**
 * Saves the classes of this run for the next start, if the launcher asks for that. The JVM's own
 * {@code AutoCreateSharedArchive} would also keep those of a run that failed early, and would let a
 * second process read the file half written.
 */
final class ClassArchive {
  private ClassArchive() {}

  /** Call it once the command has done its work, or is ready to. */
  static void saveAtExit() {
    var archive = System.clearProperty("foundgine.classArchive");
    if (archive != null) {
      Runtime.getRuntime().addShutdownHook(new Thread(() -> save(Path.of(archive))));
    }
  }

  private static void save(Path archive) {
    var draft = Path.of(archive + "." + ProcessHandle.current().pid());
    // The JVM announces the dump on standard output, which belongs to the command.
    System.setOut(new PrintStream(OutputStream.nullOutputStream()));
    try {
      ManagementFactory.getPlatformMBeanServer()
          .invoke(
              new ObjectName("com.sun.management:type=DiagnosticCommand"),
              "vmCds",
              new Object[] {new String[] {"dynamic_dump", "\"" + draft + "\""}},
              new String[] {String[].class.getName()});
      try (var file = FileChannel.open(draft)) {
        file.force(true);
      }
      Files.move(draft, archive, StandardCopyOption.ATOMIC_MOVE);
    } catch (JMException | JMRuntimeException | IOException e) {
      LoggerFactory.getLogger(ClassArchive.class).debug("The next start will be no quicker.", e);
    }
  }
}
