package dev.foundgine.modelfile.edit;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.api.lowlevel.Parse;
import org.snakeyaml.engine.v2.events.CollectionEndEvent;
import org.snakeyaml.engine.v2.events.CollectionStartEvent;
import org.snakeyaml.engine.v2.events.Event;
import org.snakeyaml.engine.v2.events.MappingStartEvent;
import org.snakeyaml.engine.v2.events.NodeEvent;
import org.snakeyaml.engine.v2.events.ScalarEvent;
import org.snakeyaml.engine.v2.exceptions.Mark;

/**
 * A YAML node and where it stands in its text, in code points. It is built from the parser's
 * events, because in the composed tree an alias has the place of its anchor.
 *
 * @param end where its own text ends; the comments after a block are not part of it
 * @param children a sequence's items, or a mapping's keys and values in turn
 */
record Span(NodeEvent event, int start, int end, List<Span> children) {

  static Optional<Span> parse(String text) {
    var settings = LoadSettings.builder().setCodePointLimit(Integer.MAX_VALUE).build();
    var events = new Parse(settings).parseString(text).iterator();
    while (events.hasNext()) {
      if (events.next() instanceof NodeEvent root) {
        return Optional.of(read(root, events));
      }
    }
    return Optional.empty();
  }

  private static Span read(NodeEvent event, Iterator<Event> events) {
    var children = new ArrayList<Span>();
    int end = index(event.getEndMark());
    if (event instanceof CollectionStartEvent collection) {
      var next = events.next();
      for (; !(next instanceof CollectionEndEvent); next = events.next()) {
        children.add(read((NodeEvent) next, events));
      }
      end = collection.isFlow() ? index(next.getEndMark()) : children.getLast().end();
    }
    return new Span(event, index(event.getStartMark()), end, children);
  }

  private static int index(Optional<Mark> mark) {
    return mark.orElseThrow().getIndex();
  }

  int column() {
    return event.getStartMark().orElseThrow().getColumn();
  }

  boolean isMapping() {
    return event instanceof MappingStartEvent;
  }

  boolean isBlock() {
    return event instanceof CollectionStartEvent collection && !collection.isFlow();
  }

  /** Whether it is an anchor or an alias, so that a change to it could show in two places. */
  boolean isShared() {
    return event.getAnchor().isPresent();
  }

  boolean isEmpty() {
    return event instanceof ScalarEvent
        ? List.of("", "~", "null").contains(text())
        : isMapping() && children.isEmpty();
  }

  String text() {
    return event instanceof ScalarEvent scalar ? scalar.getValue() : "";
  }
}
