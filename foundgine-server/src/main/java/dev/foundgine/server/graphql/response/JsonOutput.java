package dev.foundgine.server.graphql.response;

import java.io.ByteArrayOutputStream;
import java.util.List;
import java.util.function.Predicate;

/** JSON that is put together from slices. It places the commas. */
final class JsonOutput extends ByteArrayOutputStream {

  JsonOutput(int capacity) {
    super(capacity);
  }

  JsonOutput open(char bracket) {
    separate();
    write(bracket);
    return this;
  }

  void close(char bracket) {
    write(bracket);
  }

  /** Starts a member; {@code name} has its quotes. */
  JsonOutput name(JsonSlice name) {
    value(name);
    write(':');
    return this;
  }

  JsonOutput name(String name) {
    return name(JsonSlice.quoted(name));
  }

  void value(JsonSlice value) {
    separate();
    value.writeTo(this);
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

  JsonSlice slice() {
    return new JsonSlice(toByteArray());
  }

  private void separate() {
    if (count > 0 && buf[count - 1] != '{' && buf[count - 1] != '[' && buf[count - 1] != ':') {
      write(',');
    }
  }
}
