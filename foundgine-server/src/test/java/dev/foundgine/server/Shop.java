package dev.foundgine.server;

import dev.foundgine.embedded.EmbeddedDatabase;
import dev.foundgine.engine.Engine;
import dev.foundgine.model.Model;
import dev.foundgine.modelfile.ModelFile;
import dev.foundgine.postgres.PostgresProvider;
import dev.foundgine.postgres.connection.DatabaseUrl;
import dev.foundgine.syntax.Digests;

/** A database that takes writes, with capabilities and an approval, which the tests share. */
final class Shop {
  static final String DATABASE =
      EmbeddedDatabase.shared()
          .createDatabase(
              """
              create table items (id int primary key, shop text not null, name text not null,
                aisle text, price numeric, cost numeric);
              insert into items values (1, 'north', 'Rope', 'A', 12.50, 4),
                (2, 'north', 'Twin', 'B', 12345678901234567.89, 5),
                (3, 'north', 'Twin', 'B', 7, 1), (4, 'south', 'Sand', 'A', 1, 1);
              create table notes (id serial primary key, shop text not null, body text, size int);
              """);

  /** Each token is "token-" and the actor's name. */
  static final String MODEL =
      """
      version: 1
      entities:
        Item:
          table: items
          key: [id]
          tenant: shop
          label: name
          fields: {id: int, shop: text, name: text, aisle: text, price: decimal,
                   cost: {type: decimal, sensitive: true}}
        Note: {table: notes, key: [id], tenant: shop, fields: {id: int, shop: text, body: text, size: int}}
      roles:
        guest:
          read: {Item: {fields: all, where: "aisle == caller.aisle"}}
        clerk:
          read: {Item: all, Note: all}
          write:
            Note: {create: [body, size], update: [body], approval: {when: "size > 100", by: [owner]}}
          capabilities: [find_items, add_note, reword_note]
        owner: {read: {Note: all}}
      capabilities:
        find_items:
          description: The items of an aisle.
          arguments: {aisle: {type: text, values: [A, B]}, ids: {type: "int[]", optional: true}}
          intent: {resource: item, select: [id], where: {aisle: $aisle, id: {in: $ids}}}
        add_note:
          arguments: {body: text, size: int}
          intent: {operation: create, resource: note, values: {body: $body, size: $size}, select: [body]}
        reword_note:
          arguments: {id: int, body: text}
          requires: [reason]
          intent: {operation: update, resource: note, where: {id: $id}, set: {body: $body}}
        nobodys:
          intent: {resource: item}
      actors:
        gus: {role: guest, tenant: north, attributes: {aisle: A}, tokenSha256: %s}
        cleo: {role: clerk, tenant: north, tokenSha256: %s}
        sol: {role: clerk, tenant: south, tokenSha256: %s}
        olga: {role: owner, tenant: north, tokenSha256: %s}
        local: {role: clerk, tenant: north}
      """
          .formatted(digest("gus"), digest("cleo"), digest("sol"), digest("olga"));

  static final Engine ENGINE = engine("");
  static final Server SERVER = Library.serve(ENGINE, null);

  private Shop() {}

  static Engine engine(String moreModel) {
    var model = ModelFile.parse("shop.yaml", MODEL + moreModel);
    return Engine.builder(model, provider(model)).build();
  }

  static PostgresProvider provider(Model model) {
    return Library.await(PostgresProvider.open(Library.VERTX, DatabaseUrl.parse(DATABASE), model));
  }

  private static String digest(String actor) {
    return Digests.sha256("token-" + actor);
  }
}
