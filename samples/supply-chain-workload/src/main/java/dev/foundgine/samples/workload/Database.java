package dev.foundgine.samples.workload;

import java.math.BigDecimal;
import java.net.URI;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.postgresql.ds.PGSimpleDataSource;

/** The workload's own connection to the sample's database. It only reads. */
final class Database implements AutoCloseable {
  private static final String OURS = " WHERE tenant_id = 'tenant-1'";
  private static final String THEIRS = " WHERE tenant_id <> 'tenant-1'";

  /** What no capability may change. */
  private static final List<String> OTHERS =
      List.of(
          "* FROM purchasing.suppliers",
          "* FROM purchasing.purchase_orders",
          "* FROM stock.categories",
          "* FROM stock.warehouses",
          "* FROM stock.products",
          "* FROM stock.product_components",
          "* FROM sales.carriers",
          "* FROM sales.customers",
          "tenant_id, id, warehouse_id, product_id, reorder_level FROM stock.inventory",
          "* FROM stock.inventory" + THEIRS,
          "* FROM sales.orders" + THEIRS,
          "* FROM sales.order_items" + THEIRS,
          "* FROM sales.allocations" + THEIRS,
          "* FROM sales.shipments" + THEIRS);

  private static final String DIGESTS =
      OTHERS.stream()
          .map(
              "(SELECT md5(concat(string_agg(t::text, ',' ORDER BY t::text))) FROM (SELECT %s) t)"
                  ::formatted)
          .collect(Collectors.joining(", ", "SELECT ", ""));

  private interface RowReader {
    void read(ResultSet row) throws SQLException;
  }

  private final Connection connection;
  private String lastSnapshot = "";

  /** Connects to a libpq URL. */
  Database(String url) {
    var uri = URI.create(url);
    var source = new PGSimpleDataSource();
    source.setUrl(
        "jdbc:postgresql://%s%s?%s"
            .formatted(
                uri.getRawAuthority().replaceFirst(".*@", ""),
                uri.getRawPath(),
                Objects.requireNonNullElse(uri.getRawQuery(), "")));
    String[] login =
        (Objects.requireNonNullElse(uri.getUserInfo(), "postgres") + ":").split(":", 2);
    try {
      connection = source.getConnection(login[0], login[1].replaceFirst(":$", ""));
    } catch (SQLException e) {
      throw new WorkloadException("The workload cannot connect to its database", e);
    }
  }

  /**
   * Whether any transaction that wrote has ended since this was last asked. If none has, no row can
   * have changed, which spares most steps the reading of every table.
   */
  boolean mayHaveChanged() {
    String before = lastSnapshot;
    each("SELECT pg_current_snapshot()::text", row -> lastSnapshot = row.getString(1));
    return !before.equals(lastSnapshot);
  }

  Map<Integer, BigDecimal> prices() {
    var prices = new HashMap<Integer, BigDecimal>();
    each(
        "SELECT id, unit_price FROM stock.products" + OURS,
        row -> prices.put(row.getInt(1), row.getBigDecimal(2)));
    return prices;
  }

  Books books() {
    var books = new Books(new HashMap<>(), orders(), new HashMap<>(), new HashMap<>());
    each(
        "SELECT warehouse_id, product_id, quantity_on_hand FROM stock.inventory" + OURS,
        row -> books.stock().put(new Books.Bin(row.getInt(1), row.getInt(2)), row.getInt(3)));
    each(
        "SELECT id, order_id, carrier_id, warehouse_id, tracking_number, status FROM sales.shipments"
            + OURS,
        row ->
            books
                .shipments()
                .put(
                    row.getInt(1),
                    new Books.Shipment(
                        row.getInt(2),
                        row.getInt(3),
                        row.getInt(4),
                        row.getString(5),
                        row.getString(6))));
    each(
        DIGESTS,
        row -> {
          for (int i = 0; i < OTHERS.size(); i++) {
            books.others().put(OTHERS.get(i), row.getString(i + 1));
          }
        });
    return books;
  }

  /** Joined here, since the planner's statistics cannot keep up with tables that grow so fast. */
  private Map<Integer, Books.Order> orders() {
    record Line(Books.Order order, int product) {}
    var orders = new HashMap<Integer, Books.Order>();
    var lines = new HashMap<Integer, Line>();
    each(
        "SELECT id, customer_id, status, total_amount FROM sales.orders" + OURS,
        row ->
            orders.put(
                row.getInt(1),
                new Books.Order(
                    row.getInt(2),
                    row.getString(3),
                    row.getBigDecimal(4),
                    new ArrayList<>(),
                    new ArrayList<>())));
    each(
        "SELECT id, order_id, product_id, quantity, unit_price FROM sales.order_items"
            + OURS
            + " ORDER BY 3",
        row -> {
          var order = Objects.requireNonNull(orders.get(row.getInt(2)));
          order.items().add(new Books.Item(row.getInt(3), row.getInt(4), row.getBigDecimal(5)));
          lines.put(row.getInt(1), new Line(order, row.getInt(3)));
        });
    each(
        "SELECT order_item_id, warehouse_id, quantity FROM sales.allocations" + OURS,
        row -> {
          var line = Objects.requireNonNull(lines.get(row.getInt(1)));
          var bin = new Books.Bin(row.getInt(2), line.product());
          line.order().draws().add(new Books.Draw(bin, row.getInt(3)));
        });
    orders.values().forEach(order -> order.draws().sort(Ledger.BY_BIN));
    return orders;
  }

  private void each(String sql, RowReader reader) {
    try (var statement = connection.prepareStatement(sql);
        var rows = statement.executeQuery()) {
      while (rows.next()) {
        reader.read(rows);
      }
    } catch (SQLException e) {
      throw new WorkloadException("The workload cannot read its database", e);
    }
  }

  @Override
  public void close() {
    try {
      connection.close();
    } catch (SQLException e) {
      throw new WorkloadException("The workload cannot close its connection", e);
    }
  }
}
