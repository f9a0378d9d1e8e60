import dev.foundgine.builder.ModelBuilder;
import dev.foundgine.client.Intent;
import dev.foundgine.client.Where;
import dev.foundgine.model.Caller;
import dev.foundgine.model.Type;
import dev.foundgine.postgres.library.Foundgine;

/** Prints one row of the database at the URL that it is given. */
public final class Consumer {
  record Book(int id, String title) {}

  private Consumer() {}

  public static void main(String[] arguments) {
    var model =
        new ModelBuilder()
            .entity(
                "Book", "books", it -> it.key("id").field("id", Type.INT).field("title", Type.TEXT))
            .role("reader", role -> role.read("Book"))
            .build();
    try (var foundgine = Foundgine.open(arguments[0], model)) {
      var reader = foundgine.as(new Caller("ann", "reader", null));
      System.out.println(reader.list(Intent.query("book").where(Where.eq("id", 2)), Book.class));
    }
  }
}
