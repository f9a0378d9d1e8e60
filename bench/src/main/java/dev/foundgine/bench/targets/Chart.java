package dev.foundgine.bench.targets;

import dev.foundgine.bench.harness.Table;
import java.util.Comparator;
import java.util.List;

/** Foundgine's rate as a multiple of each peer's: an SVG with its own light and dark background. */
final class Chart {
  private static final int WIDTH = 860;
  private static final int LABELS = 400;
  private static final int BARS = 340;
  private static final int TOP = 64;
  private static final int ROW = 26;

  private static final String HEAD =
      """
      <svg xmlns="http://www.w3.org/2000/svg" width="%1$d" height="%2$d" viewBox="0 0 %1$d %2$d" role="img">
      <title>Foundgine's requests a second, as a multiple of its peer's</title>
      <style>
        svg { --paper: #ffffff; --ink: #1f2328; --soft: #59636e; --grid: #d8dee4; --met: #2a78d6; --missed: #d9730d; }
        @media (prefers-color-scheme: dark) {
          svg { --paper: #0d1117; --ink: #e6edf3; --soft: #9198a1; --grid: #30363d; --met: #4493f8; --missed: #e08a2e; }
        }
        text { font: 13px system-ui, sans-serif; fill: var(--ink); }
        .heading { font-size: 15px; font-weight: 600; }
        .soft { fill: var(--soft); }
        .paper { fill: var(--paper); }
        .grid { stroke: var(--grid); }
        .met { fill: var(--met); }
        .missed { fill: var(--missed); }
        .target { stroke: var(--ink); stroke-width: 2; }
      </style>
      <rect class="paper" width="%1$d" height="%2$d" rx="6"/>
      <text class="heading" x="16" y="26">Foundgine's requests a second, as a multiple of its peer's</text>
      <text class="soft" x="16" y="46">Token check, policy, gate and evidence are on. The mark on each bar is its target.</text>
      """;

  private final StringBuilder svg = new StringBuilder();

  private Chart() {}

  /** Draws those of {@code all} that have a peer. */
  static String of(List<Line> all) {
    var lines =
        all.stream()
            .filter(line -> !line.peer().isEmpty())
            .sorted(Comparator.comparingDouble(line -> -line.target().bound()))
            .toList();
    double most =
        Math.ceil(
            lines.stream()
                .mapToDouble(line -> Math.max(line.value(), line.target().bound()))
                .max()
                .orElse(1));
    int bottom = TOP + lines.size() * ROW;
    var chart = new Chart();
    chart.svg.append(HEAD.formatted(WIDTH, bottom + 34));
    for (int tick = 0; tick <= most; tick += (int) Math.ceil(most / 8)) {
      long x = x(tick, most);
      chart.line("grid", x, TOP, bottom);
      chart.text("soft", "middle", x, bottom + 18, tick + "×");
    }
    for (int row = 0; row < lines.size(); row++) {
      chart.bar(lines.get(row), TOP + row * ROW, most);
    }
    return chart.svg.append("</svg>\n").toString();
  }

  private void bar(Line line, int y, double most) {
    text(
        "",
        "end",
        LABELS - 10,
        y + 17,
        line.work() + " <tspan class=\"soft\">to " + line.peer() + "</tspan>");
    svg.append(
        "<rect class=\"%s\" x=\"%d\" y=\"%d\" width=\"%d\" height=\"14\" rx=\"2\"/>\n"
            .formatted(
                line.met() ? "met" : "missed", LABELS, y + 6, x(line.value(), most) - LABELS));
    line("target", x(line.target().bound(), most), y + 3, y + ROW - 3);
    text(
        "",
        "start",
        LABELS + BARS + 12,
        y + 17,
        Table.ratio(line.value(), 1) + (line.met() ? "" : " missed"));
  }

  private static long x(double value, double most) {
    return LABELS + Math.round(value / most * BARS);
  }

  private void line(String style, long x, int from, int to) {
    svg.append("<path class=\"%s\" d=\"M%d %dV%d\"/>\n".formatted(style, x, from, to));
  }

  private void text(String style, String anchor, long x, int y, String content) {
    svg.append(
        "<text class=\"%s\" text-anchor=\"%s\" x=\"%d\" y=\"%d\">%s</text>\n"
            .formatted(style, anchor, x, y, content));
  }
}
