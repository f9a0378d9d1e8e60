package dev.foundgine.syntax;

import dev.cel.common.CelOptions;
import dev.cel.common.CelValidationException;
import dev.cel.common.ast.CelExpr;
import dev.cel.parser.CelParser;
import dev.cel.parser.CelParserFactory;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/** Reads CEL's syntax into {@link Syntax}. */
public final class ExpressionParser {
  private static final CelParser PARSER =
      CelParserFactory.standardCelParserBuilder()
          .setOptions(
              CelOptions.current()
                  .enablePrattParser(true)
                  .enableReservedIds(false)
                  .maxParseRecursionDepth(100)
                  .build())
          .build();

  /** Each form of text between Qs. One that is not closed matches too, so that it is read once. */
  private static final String QUOTED =
      "[rR]QQQ(?:[^Q]++|Q(?!QQ))*+(?:QQQ)?|[rR]Q[^Q]*+Q?"
          + "|QQQ(?:[^Q\\\\]++|\\\\.|Q(?!QQ))*+(?:QQQ)?|Q(?:[^Q\\\\]++|\\\\.)*+Q?";

  // CEL reads a decimal as a double and knows only ASCII names, so it is given a stand-in name for
  // each number and each other name. Text and comments are matched only to be passed over.
  private static final Pattern TOKEN =
      Pattern.compile(
          "(?s)//[^\n]*+|`[^`]*+`?|"
              + QUOTED.replace('Q', '\'')
              + "|"
              + QUOTED.replace('Q', '"')
              + "|(?<name>[\\p{L}_][\\p{L}\\p{M}\\d_]*+)"
              + "|(?<number>(?:\\d++(?:\\.\\d++)?|\\.\\d++)(?:[eE][+-]?\\d{1,4}+)?)");
  private static final String STAND_IN = "__";
  private static final int LONGEST_NUMBER = 1000;

  private final List<Object> replaced = new ArrayList<>();

  private ExpressionParser() {}

  /**
   * Parses one expression.
   *
   * @throws SyntaxException if it is not one
   */
  public static Syntax parse(String text) {
    if (text.isBlank()) {
      throw new SyntaxException("the expression is empty");
    }
    var parser = new ExpressionParser();
    var result = PARSER.parse(parser.withStandIns(text));
    try {
      return parser.convert(result.getAst().getExpr());
    } catch (CelValidationException e) {
      var cause = result.getErrors().getFirst().getMessage().replaceAll(STAND_IN + "\\d+", "…");
      throw new SyntaxException(Names.quote(text) + " does not parse: " + cause);
    }
  }

  private String withStandIns(String text) {
    var rewritten = new StringBuilder();
    var token = TOKEN.matcher(text);
    int end = 0;
    while (token.find()) {
      var name = token.group("name");
      var number = token.group("number");
      if (number != null && number.length() > LONGEST_NUMBER) {
        throw new SyntaxException("a number in the expression is too long");
      }
      if (number != null || (name != null && needsStandIn(name))) {
        rewritten
            .append(text, end, token.start())
            .append(' ')
            .append(STAND_IN)
            .append(replaced.size())
            .append(' ');
        replaced.add(number != null ? new BigDecimal(number) : name);
        end = token.end();
      }
    }
    return rewritten.append(text, end, text.length()).toString();
  }

  private static boolean needsStandIn(String name) {
    return name.startsWith(STAND_IN) || name.chars().anyMatch(c -> c >= 128);
  }

  private Object original(String name) {
    return name.matches(STAND_IN + "\\d{1,6}")
            && Integer.parseInt(name.substring(2)) < replaced.size()
        ? replaced.get(Integer.parseInt(name.substring(2)))
        : name;
  }

  private Syntax convert(CelExpr expr) {
    return switch (expr.getKind()) {
      case CONSTANT ->
          switch (expr.constant().getKind()) {
            case NULL_VALUE -> new Syntax.Literal(null);
            case BOOLEAN_VALUE -> new Syntax.Literal(expr.constant().booleanValue());
            case STRING_VALUE -> new Syntax.Literal(expr.constant().stringValue());
            default ->
                throw new SyntaxException("a literal is text, a number, true, false or null");
          };
      case IDENT ->
          original(expr.ident().name()) instanceof BigDecimal number
              ? new Syntax.Literal(number)
              : new Syntax.Path(List.of(original(expr.ident().name()).toString()));
      case SELECT -> {
        var names = new ArrayList<>(path(expr.select().operand()).names());
        names.add(original(expr.select().field()).toString());
        yield new Syntax.Path(List.copyOf(names));
      }
      case LIST -> new Syntax.ListOf(expr.list().elements().stream().map(this::convert).toList());
      case CALL -> call(expr.call());
      default -> throw new SyntaxException("an expression cannot hold a map or an object");
    };
  }

  private Syntax.Path path(CelExpr expr) {
    if (convert(expr) instanceof Syntax.Path path) {
      return path;
    }
    throw new SyntaxException("a dot follows something that is not a name");
  }

  private Syntax call(CelExpr.CelCall call) {
    var function =
        original(call.function()).toString().toLowerCase(Locale.ROOT).replaceAll("[_@]", "");
    var arguments = new ArrayList<>(call.args().stream().map(this::convert).toList());
    if (call.target().isPresent()) {
      if (function.equals("exists") || function.equals("all")) {
        if (arguments.size() == 2
            && arguments.getFirst() instanceof Syntax.Path variable
            && variable.names().size() == 1) {
          return new Syntax.Quantifier(
              function.equals("all"),
              path(call.target().get()),
              variable.toString(),
              arguments.getLast());
        }
        throw new SyntaxException(
            function
                + " takes a name and a condition, as in lines."
                + function
                + "(x, x.quantity > 1)");
      }
      arguments.addFirst(convert(call.target().get()));
    }
    if (function.equals("-")
        && arguments.size() == 1
        && arguments.getFirst() instanceof Syntax.Literal literal
        && literal.value() instanceof BigDecimal number) {
      return new Syntax.Literal(number.negate());
    }
    return new Syntax.Call(function, List.copyOf(arguments));
  }
}
