package dev.foundgine.cli.demo;

import java.io.PrintWriter;

/** Where the demo prints, and the few styles that it uses there. */
public final class Terminal {
  static final int WIDTH = 104;

  private final PrintWriter out;
  private final boolean colour;

  public Terminal(PrintWriter out, boolean colour) {
    this.out = out;
    this.colour = colour;
  }

  void print(String text) {
    text.lines().forEach(out::println);
  }

  /** A rule across the page with a title in it. */
  void heading(String title) {
    out.println();
    String rule = "─".repeat(Math.max(2, WIDTH - title.length() - 4));
    out.println(faint("── ") + styled("1;36", title) + faint(" " + rule));
  }

  String bold(String text) {
    return styled("1", text);
  }

  String faint(String text) {
    return styled("2", text);
  }

  String key(String text) {
    return styled("36", text);
  }

  private String styled(String code, String text) {
    return colour ? "\033[" + code + "m" + text + "\033[0m" : text;
  }
}
