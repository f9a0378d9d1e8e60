package dev.foundgine.builder;

import static dev.foundgine.model.Type.DECIMAL;
import static dev.foundgine.model.Type.INT;
import static dev.foundgine.model.Type.TEXT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.foundgine.client.Intent;
import dev.foundgine.client.Where;
import dev.foundgine.model.Limit;
import dev.foundgine.model.ModelException;
import dev.foundgine.modelfile.ModelFile;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ModelBuilderTest {

  /** A model's version digests all that its document says. */
  @Test
  void saysWhatTheFileSays() {
    var built =
        new ModelBuilder()
            .timeZone(ZoneId.of("Europe/Paris"))
            .entity(
                "Shop",
                "shops",
                shop ->
                    shop.description("Where: we #sell")
                        .aliases("store")
                        .alias("outlet", 80)
                        .key("id")
                        .tenant("owner")
                        .label("name")
                        .summary("state")
                        .field("id", INT, it -> it.generateFrom("shop_ids"))
                        .field("owner", TEXT)
                        .field("name", TEXT, it -> it.column("Shop Name"))
                        .field(
                            "state", TEXT, it -> it.values("NO", "null").synonyms("NO", "Norway"))
                        .field("rent", DECIMAL, FieldBuilder::sensitive)
                        .many("sales", "Sale", "id", "shopId")
                        .relationship("tags", it -> it.through("sales", "tag"))
                        .ranking("top", "sum(sales.amount) desc", it -> it.margin(0.0001)))
            .entity(
                "Sale",
                "sales",
                sale ->
                    sale.key("id")
                        .tenantVia("shop")
                        .field("id", TEXT, FieldBuilder::generateUuid)
                        .field("shopId", INT)
                        .field("code", TEXT)
                        .field("amount", DECIMAL)
                        .field("twice", DECIMAL, it -> it.is("amount * 2"))
                        .one("shop", "Shop", "shopId", "id")
                        .one("tag", "Tag", "code", "code")
                        .predicate("big", "amount > 10", it -> it.valueOf("code"))
                        .measure("takings", "sum(amount)"))
            .entity(
                "Tag",
                "tags",
                tag -> tag.key("code").shared().field("code", TEXT).field("words", TEXT.asArray()))
            .role(
                "clerk",
                role ->
                    role.read("Tag")
                        .read(
                            "Shop",
                            it ->
                                it.allFields()
                                    .fieldWhen("rent", "name == caller.id")
                                    .where("state == caller.state"))
                        .read("Sale", it -> it.allFields().via("shop"))
                        .write(
                            "Sale",
                            it ->
                                it.create("shopId", "amount")
                                    .setOnCreate("code", "'new'")
                                    .update("amount")
                                    .setOnUpdate("code", "'changed'")
                                    .delete()
                                    .where("amount > 0")
                                    .approval("big", "boss"))
                        .capabilities("shops_in")
                        .requires("reason"))
            .role("boss", role -> role.unrestricted().allTenants().explain())
            .capability(
                "shops_in",
                Intent.query("shop").where(Where.eq("state", "$state")).with("limit", "$most"),
                it -> it.description("Shops.").argument("state", TEXT).optional("most", INT))
            .command("close_shop", "clerk", it -> it.requires("changeTicket"))
            .limit(Limit.TIMEOUT, 1500)
            .limit(Limit.MAX_ROWS, 200)
            .with("grounding", Map.of("minimumWeight", 50))
            .build();

    var read =
        ModelFile.parse(
            "foundgine.yaml",
            """
            version: 1
            timeZone: Europe/Paris
            entities:
              Shop:
                table: shops
                description: "Where: we #sell"
                aliases: {store: null, outlet: 80}
                key: [id]
                tenant: owner
                label: name
                summary: [state]
                fields:
                  id: {type: int, generate: {sequence: shop_ids}}
                  owner: {type: text}
                  name: {type: text, column: Shop Name}
                  state: {type: text, values: [NO, "null"], synonyms: {NO: [Norway]}}
                  rent: {type: decimal, sensitive: true}
                relationships:
                  sales: {many: Sale, join: {id: shopId}}
                  tags: {through: [sales, tag]}
                rankings: {top: {by: sum(sales.amount) desc, margin: 0.0001}}
              Sale:
                table: sales
                key: [id]
                tenant: {via: shop}
                fields:
                  id: {type: text, generate: uuid}
                  shopId: {type: int}
                  code: {type: text}
                  amount: {type: decimal}
                  twice: {type: decimal, is: amount * 2}
                relationships:
                  shop: {one: Shop, join: {shopId: id}}
                  tag: {one: Tag, join: {code: code}}
                predicates: {big: {is: amount > 10, valueOf: code}}
                measures: {takings: {is: sum(amount)}}
              Tag:
                table: tags
                key: [code]
                tenant: shared
                fields: {code: {type: text}, words: {type: "text[]"}}
            roles:
              clerk:
                read:
                  Tag: {fields: [all]}
                  Shop: {fields: [all, {rent: {when: name == caller.id}}], where: state == caller.state}
                  Sale: {fields: [all], via: shop}
                write:
                  Sale:
                    create: {fields: [shopId, amount], set: {code: "'new'"}}
                    update: {fields: [amount], set: {code: "'changed'"}}
                    delete: true
                    where: amount > 0
                    approval: {when: big, by: [boss]}
                capabilities: [shops_in]
                requires: [reason]
              boss: {unrestricted: true, allTenants: true, explain: true}
            capabilities:
              shops_in:
                intent: {resource: shop, where: [{state: {eq: $state}}], limit: $most}
                description: Shops.
                arguments: {state: text, most: {type: int, optional: true}}
              close_shop: {command: {role: clerk}, requires: [changeTicket]}
            limits: {timeout: 1500ms, maxRows: 200}
            grounding: {minimumWeight: 50}
            """);

    assertThat(built.version()).isEqualTo(read.version());
    assertThat(built.limits().get(Limit.TIMEOUT)).isEqualTo(1500);
  }

  @Test
  void aFaultNamesItsLineOfJavaAndItsMend() {
    var builder = books();
    int line = new Throwable().getStackTrace()[0].getLineNumber();
    builder.role("reader", role -> role.read("Book", book -> book.fields("titel")));

    assertThatThrownBy(builder::build)
        .isInstanceOf(ModelException.class)
        .hasMessageStartingWith(
            "ModelBuilderTest.java:" + (line + 1) + ": error: Book has no field 'titel'.")
        .hasMessageContaining("'title'");
  }

  @Test
  void nothingGivenTwiceReplacesTheFirst() {
    assertThat(
            List.of(
                books()
                    .role(
                        "r",
                        role ->
                            role.read(
                                "Book", it -> it.allFields().where("id == 1").where("id > 0"))),
                books().role("r", role -> role.read("Book", it -> it.fields("id")).read("Book")),
                books().role("r", role -> role.read("Book")).role("r", RoleBuilder::unrestricted),
                books().entity("Book", "other", book -> book.key("id").field("id", INT)),
                books()
                    .entity(
                        "Pen", "pens", pen -> pen.key("id").field("id", INT).field("id", TEXT))))
        .allSatisfy(builder -> assertThat(builder.check().model()).isNull());
    assertThat(books().role("r", role -> role.read("Book")).check().model()).isNotNull();
  }

  @Test
  void aMissingRuleIsNotTakenForNoRule() {
    assertThatThrownBy(() -> books().role("r", role -> role.read("Book", it -> it.where(null))))
        .isInstanceOf(NullPointerException.class)
        .hasMessage("where");
  }

  private static ModelBuilder books() {
    return new ModelBuilder()
        .entity("Book", "books", book -> book.key("id").field("id", INT).field("title", TEXT));
  }
}
