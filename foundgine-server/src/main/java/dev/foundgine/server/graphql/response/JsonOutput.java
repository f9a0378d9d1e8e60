package dev.foundgine.server.graphql.response;

import java.util.List;
import java.util.function.Predicate;
import tools.jackson.core.util.ByteArrayBuilder;

/** JSON that is put together from slices. It places the commas. */
final class JsonOutput {
  private final ByteArrayBuilder bytes;
  private boolean afterValue;

  JsonOutput(int capacity) {
    bytes = new ByteArrayBuilder(capacity);
  }

  JsonOutput open(char bracket) {
    separate();
    bytes.append(bracket);
    afterValue = false;
    return this;
  }

  void close(char bracket) {
    bytes.append(bracket);
    afterValue = true;
  }

  /** Starts a member; {@code name} has its quotes. */
  JsonOutput name(JsonSlice name) {
    value(name);
    bytes.append(':');
    afterValue = false;
    return this;
  }

  JsonOutput name(String name) {
    return name(JsonSlice.quoted(name));
  }

  void value(JsonSlice value) {
    separate();
    value.writeTo(bytes);
    afterValue = true;
  }

  /** An object of those of {@code members} whose names are {@code wanted}. */
  void object(List<JsonSlice> members, Predicate<JsonSlice> wanted) {
    open('{');
    for (int i = 0; i < members.size(); i += 2) {
      if (wanted.test(members.get(i))) {
        name(members.get(i)).value(members.get(i + 1));
      }
    }
    close('}');
  }

  int size() {
    return bytes.size();
  }

  byte[] toByteArray() {
    return bytes.toByteArray();
  }

  JsonSlice slice() {
    return new JsonSlice(toByteArray());
  }

  private void separate() {
    if (afterValue) {
      bytes.append(',');
    }
  }
}
