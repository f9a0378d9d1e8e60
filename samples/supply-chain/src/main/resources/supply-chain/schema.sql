CREATE SCHEMA purchasing;

CREATE TABLE purchasing.suppliers (
  tenant_id         text NOT NULL,
  id                text NOT NULL,
  name              text NOT NULL,
  state             text NOT NULL,
  email             text NOT NULL,
  total_order_value numeric(12, 2) NOT NULL,
  negotiated_cost   numeric(12, 2) NOT NULL,
  certified_until   date,
  PRIMARY KEY (tenant_id, id)
);

CREATE TABLE purchasing.purchase_orders (
  tenant_id     text NOT NULL,
  id            text NOT NULL,
  supplier_id   text NOT NULL,
  product_id    integer NOT NULL,
  quantity      integer NOT NULL CHECK (quantity > 0),
  status        text NOT NULL CHECK (status IN ('open', 'received', 'cancelled')),
  expected_date date NOT NULL,
  received_date date,
  PRIMARY KEY (tenant_id, id),
  FOREIGN KEY (tenant_id, supplier_id) REFERENCES purchasing.suppliers
);

CREATE INDEX ON purchasing.purchase_orders (tenant_id, supplier_id);
