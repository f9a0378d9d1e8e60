package dev.foundgine.bench.harness;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import java.util.stream.IntStream;

/** A Markdown table that also lines up in a terminal: columns of words, then of figures. */
public final class Table {
  private final int wordColumns;
  private final List<List<String>> lines = new ArrayList<>();

  public Table(int wordColumns, String... headings) {
    this.wordColumns = wordColumns;
    add(headings);
  }

  public void add(String... cells) {
    lines.add(List.of(cells));
  }

  public static String figure(double value, int decimals) {
    return String.format(Locale.ROOT, "%,." + decimals + "f", value);
  }

  public static String ratio(double value, double base) {
    return figure(value / base, 2) + "×";
  }

  /** To about three digits. */
  public static String millis(double value) {
    return figure(value, value < 10 ? 2 : value < 100 ? 1 : 0);
  }

  /** With no trailing zeros. */
  public static String plain(double value) {
    return figure(value, 2).replaceAll("\\.?0+$", "");
  }

  public static String range(Samples samples) {
    return figure(samples.min(), 0) + " to " + figure(samples.max(), 0);
  }

  @Override
  public String toString() {
    var rule =
        IntStream.range(0, lines.getFirst().size())
            .mapToObj(column -> "-".repeat(width(column) - 1) + (column < wordColumns ? "-" : ":"))
            .toList();
    var text = new StringBuilder(line(lines.getFirst())).append(line(rule));
    lines.stream().skip(1).map(this::line).forEach(text::append);
    return text.toString();
  }

  private String line(List<String> cells) {
    var line = new StringJoiner(" | ", "| ", " |\n");
    for (int column = 0; column < cells.size(); column++) {
      var padding = " ".repeat(width(column) - cells.get(column).length());
      line.add(column < wordColumns ? cells.get(column) + padding : padding + cells.get(column));
    }
    return line.toString();
  }

  private int width(int column) {
    return lines.stream().mapToInt(line -> line.get(column).length()).max().orElseThrow();
  }
}
