package dev.foundgine.server.graphql.document;

import dev.foundgine.answer.Refusal;
import dev.foundgine.server.graphql.response.GraphqlError;
import graphql.language.SourceLocation;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Refuses a request before any of it has run. */
public final class DocumentException extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final transient List<GraphqlError> errors;

  DocumentException(List<GraphqlError> errors) {
    super(errors.getFirst().problem().message(), null, false, false);
    this.errors = errors;
  }

  DocumentException(Refusal refusal, @Nullable SourceLocation at) {
    this(List.of(new GraphqlError(refusal, Stream.ofNullable(at).toList())));
  }

  public List<GraphqlError> errors() {
    return errors;
  }
}
