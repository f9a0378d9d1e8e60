package dev.foundgine.server.graphql.schema;

import dev.foundgine.syntax.Names;
import java.text.Normalizer;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Respells a model's names for GraphQL, which has only ASCII and reserves a leading "__". */
final class Spelling {
  private static final Pattern LEGAL = Pattern.compile("(?!__)[_A-Za-z]\\w*");
  private static final Pattern ACCENT = Pattern.compile("(?<=[A-Za-z])\\p{M}+");
  private static final Pattern WORD_BREAK = Pattern.compile("(?<=[^_])_+(\\p{L})");

  private Spelling() {}

  /**
   * A legal name for each of {@code wanted}, all different and none {@code taken}. Those that need
   * no change come first in the choice; a name that is not free gets "_" at its end.
   */
  static List<String> distinct(List<String> wanted, Set<String> taken) {
    var chosen = new HashSet<String>();
    var names = new String[wanted.size()];
    for (int i = 0; i < names.length; i++) {
      var name = wanted.get(i);
      if (LEGAL.matcher(name).matches() && !taken.contains(name) && chosen.add(name)) {
        names[i] = name;
      }
    }
    for (int i = 0; i < names.length; i++) {
      if (names[i] == null) {
        var name = legal(wanted.get(i));
        while (taken.contains(name) || !chosen.add(name)) {
          name += "_";
        }
        names[i] = name;
      }
    }
    return List.of(names);
  }

  /** {@code PurchaseOrder} and {@code purchase_order} as {@code purchaseOrder}. */
  static String camelCase(String name) {
    return Names.decapitalize(
        WORD_BREAK.matcher(name).replaceAll(letter -> Names.capitalize(letter.group(1))));
  }

  /** {@code größe} as {@code grosse}, and {@code 名前} as {@code u540du524d}. */
  private static String legal(String name) {
    var decomposed = Normalizer.normalize(name.replace("ß", "ss"), Normalizer.Form.NFD);
    var plain =
        Normalizer.normalize(ACCENT.matcher(decomposed).replaceAll(""), Normalizer.Form.NFC);
    return plain
        .codePoints()
        .mapToObj(c -> c < 128 ? Character.toString(c) : "u" + Integer.toHexString(c))
        .collect(Collectors.joining())
        .replaceAll("\\W", "_")
        .replaceFirst("^_+|^(?=\\d)", "_");
  }
}
