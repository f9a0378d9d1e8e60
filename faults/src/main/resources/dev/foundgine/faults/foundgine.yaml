version: 1
entities:
  Account:
    table: accounts
    key: id
    tenant: tenant
    fields: {tenant: text, id: int, balance: long}
  Entry:
    table: entries
    key: id
    tenant: tenant
    fields: {id: long, tenant: text, ref: text, amount: int}
  Item:
    table: items
    key: id
    tenant: tenant
    fields: {id: int, tenant: text, rank: int, price: int}
  Note:
    table: notes
    key: id
    tenant: {via: item}
    fields: {id: int, itemId: int}
    relationships:
      item: {one: Item, join: {itemId: id}}
  Gate:
    table: gates
    key: id
    tenant: tenant
    fields: {id: int, tenant: text, passed: int}
roles:
  teller:
    read: {Account: all, Entry: all, Item: all, Note: all, Gate: all}
    write:
      Account: {update: [balance]}
      Entry: {create: [ref, amount]}
      Gate: {update: [passed]}
actors:
  # Their tokens are token-1 to token-4.
  teller1: {role: teller, tenant: t1, tokenSha256: 3f08aace122ee2368432c1ca23a049bc640bafbf00fdf33a52429f38ba12dbf9}
  teller2: {role: teller, tenant: t2, tokenSha256: 0f6bffa9661cb5dd2f3f7b2929f33061f58a7ba7fdd689530b1a306f8ed8f3ec}
  teller3: {role: teller, tenant: t3, tokenSha256: a2f2b0b588bcc84fbf4d2ac8cc086b6f84de3e00fa3c1ba11e38ac078eb03192}
  teller4: {role: teller, tenant: t4, tokenSha256: 0d59e266304dee1d75ac34fa01986a53b8097398a4e7e87b54b8b9732691dc98}
