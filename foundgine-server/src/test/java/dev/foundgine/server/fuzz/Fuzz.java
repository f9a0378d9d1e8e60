package dev.foundgine.server.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;

/** Jazzer's entry point. {@code .ci/fuzz} starts it. */
public final class Fuzz {
  private static Target target;

  private Fuzz() {}

  /** Takes a target's name, and a folder into which it puts the seeds and the dictionary. */
  public static void fuzzerInitialize(String[] arguments) throws IOException {
    target = Target.valueOf(arguments[0].toUpperCase(Locale.ROOT));
    var folder = Path.of(arguments[1]);
    var seeds = target.seeds();
    for (int i = 0; i < seeds.size(); i++) {
      Files.writeString(folder.resolve("corpus/seed-" + i), seeds.get(i));
    }
    var words = new StringBuilder(Zoo.resource("values.dict"));
    words.append(target == Target.CURSOR ? "" : Zoo.resource(target + ".dict"));
    for (var entity : Zoo.MODEL.entities().all()) {
      entity.members().all().forEach(member -> words.append('"' + member.name() + "\"\n"));
    }
    Files.writeString(folder.resolve("words.dict"), words);
    // Loading the classes is not part of any input's time.
    seeds.forEach(seed -> target.run(seed.getBytes(UTF_8)));
  }

  public static void fuzzerTestOneInput(byte[] input) {
    target.run(input);
  }
}
