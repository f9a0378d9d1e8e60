package dev.foundgine.postgres.draft;

import static org.assertj.core.api.Assertions.assertThat;

import dev.foundgine.postgres.catalog.Catalog;
import dev.foundgine.postgres.catalog.Catalogs;
import org.junit.jupiter.api.Test;

class PointersTest {
  private static final Catalog CATALOG =
      Catalogs.after(
          """
          CREATE SCHEMA a; CREATE SCHEMA b;
          CREATE TABLE a.site (id int PRIMARY KEY);
          CREATE TABLE b.site (id int PRIMARY KEY);
          CREATE TABLE a.desk (site_id int);
          CREATE TABLE books (id int PRIMARY KEY);
          CREATE TABLE "Tag" (tagid text PRIMARY KEY);
          CREATE TABLE batch (id text PRIMARY KEY);
          CREATE TABLE tagging (book_id int REFERENCES books, "tagId" text);
          CREATE VIEW sales AS SELECT 1 AS book_id;
          CREATE TABLE doubtful (site_id int, book_number int, book_ids int[], batch_uuid text,
            batch_id int, tag_id text, tag_type text, doubtful_id int, id int PRIMARY KEY);
          """);

  @Test
  void onlyReportsLikelyReferencesUnlessAskedToGuess() {
    var drafted = Drafted.from(CATALOG, null);

    assertThat(drafted.draft().undeclared())
        .containsExactly("Desk.siteId", "Sales.bookId", "Tagging.tagId");
    assertThat(drafted.relationships("Tagging")).containsExactly("book one Books bookId=id");
  }

  @Test
  void marksWhatItGuesses() {
    var drafted = Drafted.guessing(CATALOG, null);

    assertThat(drafted.relationships("Desk")).containsExactly("site one ASite siteId=id");
    assertThat(drafted.relationships("Doubtful")).isEmpty();
    assertThat(drafted.draft().text())
        .contains(
            "taggings: {many: Tagging, join: {id: bookId}}\n",
            "sales: {many: Sales, join: {id: bookId}}  # a guess\n",
            "tags: {through: [taggings, tag]}  # a guess\n");
  }
}
