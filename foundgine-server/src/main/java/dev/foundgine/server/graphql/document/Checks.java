package dev.foundgine.server.graphql.document;

import dev.foundgine.answer.Refusal;
import dev.foundgine.model.Limits;
import dev.foundgine.model.Role;
import dev.foundgine.server.graphql.response.GraphqlError;
import dev.foundgine.server.graphql.schema.Schemas;
import dev.foundgine.syntax.Names;
import graphql.ParseAndValidate;
import graphql.language.Document;
import graphql.parser.InvalidSyntaxException;
import graphql.parser.Parser;
import graphql.parser.ParserEnvironment;
import graphql.parser.ParserOptions;
import graphql.parser.exceptions.ParseCancelledException;
import graphql.parser.exceptions.ParseCancelledTooDeepException;
import graphql.schema.GraphQLFieldDefinition;
import graphql.schema.GraphQLObjectType;
import graphql.schema.GraphQLSchema;
import graphql.validation.OperationValidationRule;
import graphql.validation.QueryComplexityLimits;
import graphql.validation.ValidationError;
import graphql.validation.ValidationErrorType;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Pattern;

/** Has graphql-java parse and validate, and words what it finds as Foundgine's refusals. */
final class Checks {
  private static final int MOST_TOKENS = 50_000;
  private static final int LONGEST_NUMBER = 1_000;
  private static final int MOST_ERRORS = 10;
  private static final int LONGEST_MESSAGE = 500;
  private static final ParserOptions OPTIONS =
      ParserOptions.getDefaultOperationParserOptions()
          .transform(
              options ->
                  options
                      .maxCharacters(Integer.MAX_VALUE)
                      .maxWhitespaceTokens(Integer.MAX_VALUE)
                      .maxTokens(MOST_TOKENS)
                      .maxNumericLiteralCharacters(LONGEST_NUMBER));
  private static final Pattern UNDEFINED =
      Pattern.compile("Field '(\\w+)' in type '(\\w+)' is undefined");

  /** The name of the rule, and an argument's value as a dump of its syntax tree. */
  private static final Pattern NOISE =
      Pattern.compile("(?s)^Validation error[^:]*: | with value '.*'(?= (must|is|contains) )");

  private Checks() {}

  static Document parse(String text, Limits limits) {
    try {
      return Parser.parse(
          ParserEnvironment.newParserEnvironment()
              .document(text)
              .parserOptions(OPTIONS)
              .locale(Locale.ENGLISH)
              .build());
    } catch (ParseCancelledTooDeepException e) {
      throw DocumentSize.tooDeep(limits);
    } catch (ParseCancelledException e) {
      throw Refusal.limit(
          "tokens",
          "",
          "The document has more than " + MOST_TOKENS + " tokens.",
          "Send long lists as variables.");
    } catch (InvalidSyntaxException e) {
      throw new DocumentException(malformed(String.valueOf(e.getMessage())), e.getLocation());
    } catch (NumberFormatException e) {
      throw malformed("A number's exponent is too large.");
    }
  }

  /**
   * A document is valid if the whole model has what it names. The faults of one that is not are
   * found again in the role's own schema, so that no message or hint tells of anything else.
   */
  static void validate(Document document, Schemas schemas, Role role) {
    var faults = faults(document, schemas.whole());
    if (faults.isEmpty()) {
      return;
    }
    var shown = schemas.of(role);
    var shownFaults = faults(document, shown);
    throw new DocumentException(
        (shownFaults.isEmpty() ? faults : shownFaults)
            .stream()
                .limit(MOST_ERRORS)
                .map(
                    fault ->
                        new GraphqlError(
                            refusal(fault, shown),
                            Objects.requireNonNullElse(fault.getLocations(), List.of())))
                .toList());
  }

  private static List<ValidationError> faults(Document document, GraphQLSchema schema) {
    // The size of the document, and the work of introspection, have limits of our own.
    return ParseAndValidate.validate(
        schema,
        document,
        rule -> rule != OperationValidationRule.GOOD_FAITH_INTROSPECTION,
        Locale.ENGLISH,
        QueryComplexityLimits.NONE);
  }

  private static Refusal refusal(ValidationError fault, GraphQLSchema schema) {
    var message = Names.capitalize(NOISE.matcher(fault.getMessage()).replaceAll(""));
    var undefined = UNDEFINED.matcher(message);
    if (fault.getValidationErrorType() != ValidationErrorType.FieldUndefined
        || !undefined.find()
        || !(schema.getType(undefined.group(2)) instanceof GraphQLObjectType type)) {
      var code = Names.snakeCase(String.valueOf(fault.getValidationErrorType()));
      return Refusal.invalid(code, "", shortened(message), null);
    }
    var name = undefined.group(1);
    boolean isRoot = type.equals(schema.getQueryType()) || type.equals(schema.getMutationType());
    return Refusal.invalid(
        isRoot ? "unknown_resource" : "unknown_field",
        "",
        type.getName() + " has no field " + Names.quote(name) + ".",
        Names.suggest(
            name,
            type.getFieldDefinitions().stream().map(GraphQLFieldDefinition::getName).toList()));
  }

  private static Refusal malformed(String message) {
    return Refusal.invalid("malformed_document", "", shortened(message), null);
  }

  private static String shortened(String message) {
    return message.length() > LONGEST_MESSAGE
        ? message.substring(0, LONGEST_MESSAGE) + "…"
        : message;
  }
}
