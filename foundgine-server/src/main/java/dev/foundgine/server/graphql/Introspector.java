package dev.foundgine.server.graphql;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.foundgine.answer.Refusal;
import dev.foundgine.capacity.Heap;
import dev.foundgine.model.Role;
import dev.foundgine.server.graphql.document.Step;
import dev.foundgine.server.graphql.schema.Schemas;
import dev.foundgine.syntax.Json;
import graphql.ExecutionInput;
import graphql.GraphQL;
import graphql.execution.AbortExecutionException;
import graphql.execution.instrumentation.FieldFetchingInstrumentationContext;
import graphql.execution.instrumentation.Instrumentation;
import graphql.execution.instrumentation.InstrumentationState;
import graphql.execution.instrumentation.parameters.InstrumentationFieldFetchParameters;
import graphql.execution.preparsed.PreparsedDocumentEntry;
import graphql.language.AstPrinter;
import graphql.schema.GraphQLFieldsContainer;
import graphql.schema.GraphQLInputFieldsContainer;
import graphql.schema.GraphQLSchema;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Has graphql-java answer questions about a role's schema, and remembers the answers. */
final class Introspector {

  /** The standard query asks about 25 things of each field and argument. */
  private static final int VALUES_PER_ELEMENT = 60;

  private static final int LONGEST_NAME = 20;

  private record Question(Role role, String document, Map<String, @Nullable Object> variables) {}

  private final Schemas schemas;
  private final Cache<Question, byte[]> answers =
      Caffeine.newBuilder()
          .executor(Runnable::run)
          .maximumWeight(Heap.INTROSPECTIONS.bytes())
          .<Question, byte[]>weigher((question, json) -> json.length + question.toString().length())
          .build();

  Introspector(Schemas schemas) {
    this.schemas = schemas;
  }

  /** The value of the step's field. It takes too long for an event loop. */
  byte[] answer(
      Role role, Step.Introspection step, Map<String, @Nullable Object> variables, Budget budget) {
    var text = AstPrinter.printAstCompact(step.document());
    return answers.get(
        new Question(role, text, variables), question -> work(role, step, question, budget));
  }

  /** One at a time: until it is written, an answer is a tree many times its size. */
  private synchronized byte[] work(
      Role role, Step.Introspection step, Question question, Budget budget) {
    var schema = schemas.of(role);
    budget.allowed = VALUES_PER_ELEMENT * elements(schema);
    var checked = new PreparsedDocumentEntry(step.document());
    var result =
        GraphQL.newGraphQL(schema)
            .preparsedDocumentProvider((input, parse) -> CompletableFuture.completedFuture(checked))
            .instrumentation(budget)
            .build()
            .execute(
                ExecutionInput.newExecutionInput(question.document())
                    .variables(question.variables()));
    if (budget.spent > budget.allowed) {
      throw Refusal.limit(
          "introspection",
          "",
          "This introspection asks for far more than the schema holds.",
          "Ask about each type once.");
    }
    if (!result.getErrors().isEmpty()) {
      throw Refusal.invalid("bad_value", "", result.getErrors().getFirst().getMessage(), null);
    }
    return Json.bytes(Json.asObject(result.getData()).get(step.root().key()));
  }

  private static long elements(GraphQLSchema schema) {
    long elements = 0;
    for (var type : schema.getAllTypesAsList()) {
      elements++;
      if (type instanceof GraphQLFieldsContainer object) {
        for (var field : object.getFieldDefinitions()) {
          elements += 1 + field.getArguments().size();
        }
      } else if (type instanceof GraphQLInputFieldsContainer input) {
        elements += input.getFieldDefinitions().size();
      }
    }
    return elements;
  }

  /**
   * Counts what one request fetches. Types refer to each other, so a short query can be endless.
   */
  static final class Budget implements Instrumentation {
    private long allowed;
    private long spent;

    @Override
    public @Nullable FieldFetchingInstrumentationContext beginFieldFetching(
        InstrumentationFieldFetchParameters parameters, InstrumentationState state) {
      // A long alias is written once for each value.
      spent += 1 + parameters.getExecutionStepInfo().getResultKey().length() / LONGEST_NAME;
      if (spent > allowed) {
        throw new AbortExecutionException();
      }
      return FieldFetchingInstrumentationContext.NOOP;
    }
  }
}
