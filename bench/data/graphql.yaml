# The headline reads in GraphQL, as Foundgine and PostGraphile each spell them. Both sides get
# their key as a variable. docs/performance.md describes the format.
point:
  keys: {count: 1000}
  marker: SKU-
  variables: '{"id": $key}'
  foundgine: |
    query($id: Int!) { productByKey(id: $id) { id name sku unitPrice } }
  postgraphile: |
    query($id: Int!) { productByRowId(rowId: $id) { rowId name sku unitPrice } }

nested:
  keys: {count: 1950}
  marker: 'Product '
  variables: '{"from": $key}'
  foundgine: |
    query($from: Int!) {
      customer(where: {id: {gte: $from}}, orderBy: ["id"], limit: 50) {
        id name orders { id total items { quantity product { name } } } } }
  postgraphile: |
    query($from: Int!) {
      allCustomersList(
          condition: {tenantId: "t3"}, filter: {rowId: {greaterThanOrEqualTo: $from}},
          orderBy: [ROW_ID_ASC], first: 50) {
        rowId name ordersByCustomerIdList {
          rowId total orderItemsByOrderIdList { quantity productByProductId { name } } } } }
