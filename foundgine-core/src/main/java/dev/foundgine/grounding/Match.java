package dev.foundgine.grounding;

import dev.foundgine.model.Alias;
import dev.foundgine.model.Entity;
import dev.foundgine.model.Member;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One meaning of the tokens from {@code start} up to {@code end}.
 *
 * @param alias the alias that the words are, if they are one
 * @param doubt why it may not be taken without asking
 */
record Match(
    int start, int end, Term term, @Nullable Alias alias, int cost, @Nullable String doubt) {

  /** Some tokens that a text is, exactly or in the other number. */
  record Place(Phrase.Span span, boolean exact) {}

  static Match of(Phrase.Span span, Term term, int cost) {
    return new Match(span.start(), span.end(), term, null, cost, null);
  }

  Entity entity() {
    return term.entity();
  }

  /** The member that it names, if it is of that kind. */
  <M extends Member> Optional<M> member(Class<M> kind) {
    return term instanceof Term.Part part && kind.isInstance(part.member())
        ? Optional.of(kind.cast(part.member()))
        : Optional.empty();
  }
}
