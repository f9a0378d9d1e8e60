package dev.foundgine.cli.telemetry;

/**
 * What became of the model file's changes so far.
 *
 * @param outdated whether the latest was refused, so that the file is not what is served
 */
public record Reloads(long adopted, long refused, boolean outdated) {
  public static final Reloads NONE = new Reloads(0, 0, false);

  public Reloads andAdopted() {
    return new Reloads(adopted + 1, refused, false);
  }

  public Reloads andRefused() {
    return new Reloads(adopted, refused + 1, true);
  }
}
