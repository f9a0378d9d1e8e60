package dev.foundgine.postgres.reads;

import static org.assertj.core.api.Assertions.assertThat;

import dev.foundgine.engine.Channel;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Rows that tie must not come in the order of a key that the role cannot read. */
class HiddenKeyTest {
  /** Two sites with the same rows, whose keys run in opposite directions. */
  private static final String SCHEMA =
      """
      create table wards (site text, id int, name text, primary key (site, id));
      create table beds (site text, id int, ward_id int, kind text, price numeric, hours int, primary key (site, id));
      create table stays (site text, id int, bed_id int, guest text, primary key (site, id));
      create table meals (site text, id int, stay_id int, dish text, primary key (site, id));
      create view sites(site, sign) as values ('up', 1), ('down', -1);
      insert into wards select site, 1, 'East' from sites;
      insert into beds select site, sign * i, 1, 'cot', round(5, i), i * 7 % 5 from sites, generate_series(1, 4) i;
      insert into stays select site, sign * i, sign * (1 + i % 4), case when i < 5 then 'Guest ' || i else 'Unknown' end
      from sites, generate_series(1, 12) i;
      insert into meals select site, sign * i, sign * i, 'Dish ' || i from sites, generate_series(1, 12) i;
      """;

  private static final String MODEL =
      """
      version: 1
      entities:
        Ward:
          table: wards
          key: [id]
          tenant: site
          fields: {site: text, id: int, name: text}
          relationships: {beds: {many: Bed, join: {id: wardId}}}
        Bed:
          table: beds
          key: [id]
          tenant: site
          fields: {site: text, id: int, wardId: int, kind: text, price: decimal, hours: int}
          relationships: {stays: {many: Stay, join: {id: bedId}}}
        Stay:
          table: stays
          key: [id]
          tenant: site
          fields: {site: text, id: int, bedId: int, guest: text}
          relationships:
            bed: {one: Bed, join: {bedId: id}}
            meals: {many: Meal, join: {id: stayId}}
        Meal: {table: meals, key: [id], tenant: site, fields: {site: text, id: int, stayId: int, dish: text}}
      roles:
        visitor:
          read:
            Ward: all
            Bed: {fields: [kind, price, hours, stays]}
            Stay: {fields: [guest, bed, meals]}
            Meal: {fields: [dish]}
      actors:
        up: {role: visitor, tenant: up}
        down: {role: visitor, tenant: down}
      """;

  private static final Served SERVED = Served.of(SCHEMA, MODEL);

  @AfterAll
  static void close() {
    SERVED.close();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{`resource`: `bed`, `select`: [`kind`, {`stays`: {`select`: [`guest`]}}], `limit`: 3}",
        "{`resource`: `bed`, `select`: [{`stays`: {`select`: [`guest`]}}]}",
        "{`resource`: `bed`, `select`: [`kind`, {`stays`: {`select`: [`guest`, {`meals`: {}}], `where`: {`guest`: `Unknown`}}}]}",
        "{`resource`: `bed`, `select`: [`kind`, {`stays`: {`select`: [{`meals`: {}}], `limit`: 1}}]}",
        "{`resource`: `ward`, `select`: [{`beds`: {`select`: [`kind`, {`stays`: {`select`: [`guest`]}}], `limit`: 2}}]}",
        "{`resource`: `stay`, `select`: [`guest`, `bed.hours`], `limit`: 5}",
        "{`resource`: `bed`, `select`: [`kind`], `window`: {`sofar`: {`runningTotal`: `hours`}}}",
        "{`resource`: `bed`, `select`: [`kind`], `window`: {`place`: {`rank`: `hours`}}}",
        "{`resource`: `bed`, `select`: [`price`]}"
      })
  void theAnswerIsTheSameWhicheverWayTheKeysRun(String intent) {
    assertThat(SERVED.allPages("up", intent, Channel.HTTP))
        .isNotEmpty()
        .isEqualTo(SERVED.allPages("down", intent, Channel.HTTP));
  }

  @Test
  void pagesStillGiveEachRowOnce() {
    var intent =
        "{`resource`: `bed`, `select`: [`kind`, {`stays`: {`select`: [`guest`]}}], `limit`: 1}";

    assertThat(SERVED.allPages("up", intent, Channel.HTTP)).hasSize(4).doesNotHaveDuplicates();
  }
}
