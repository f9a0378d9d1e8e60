package dev.foundgine.cli.demo;

import java.io.PrintWriter;
import java.util.function.UnaryOperator;

/** Where the demo prints, and the few styles that it uses there. */
public final class Terminal {
  private static final int NARROWEST = 60;
  private static final int WIDEST = 104;

  private final PrintWriter out;
  private final boolean colour;
  private final int width;

  /** {@code columns} is the window's width as the shell gives it, and may be empty. */
  public Terminal(PrintWriter out, boolean colour, String columns) {
    this.out = out;
    this.colour = colour;
    this.width =
        columns.matches("[1-9][0-9]{0,3}")
            ? Math.clamp(Integer.parseInt(columns), NARROWEST, WIDEST)
            : WIDEST;
  }

  int width() {
    return width;
  }

  /** Prints indented text, broken to fit, and then an empty line. */
  void paragraph(String text, UnaryOperator<String> style) {
    Outline.wrap(text, width - 2).forEach(line -> out.println("  " + style.apply(line)));
    out.println();
  }

  void print(String text) {
    text.lines().forEach(out::println);
  }

  /** A rule across the page with a title in it. */
  void heading(String title) {
    out.println();
    String rule = "─".repeat(Math.max(2, width - title.length() - 4));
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
