version: 1
roles:
  member:
    read: {Book: all}
  visitor:
    read: {}
  librarian: {unrestricted: true}
# Each token is "token-" and the actor's name.
actors:
  nora: {role: member, tenant: north, tokenSha256: b93f649c6e6bbb5a2bb00390155ad84e6b519a251fcd1ecce26dbf7a7013bb04}
  sam: {role: member, tenant: south, tokenSha256: 2416eab1cec4b585ba0317181fe010a0f35878a30c2c87de27d764dfc47c4e15}
  eve: {role: member, tenant: east, tokenSha256: e5b06b946869f41b1046aeb12dd15d8b1258f3e4e1137f68cfa6c48d281b8808}
  vic: {role: visitor, tenant: north, tokenSha256: 023c4628c08c51eefde4cc554e9437b10f76b529e1558985cfd3d0dd7665decd}
  lee: {role: librarian, tenant: north, tokenSha256: df64d43f84f5df57538706c49b9de1cc79cb6d7b9309eddd3d7945dd8536f31a}
entities:
  Book:
    table: books
    key: [id]
    tenant: tenantId
    label: title
    fields:
      tenantId: text
      id: long
      title: text
      price: decimal
      cost: {type: decimal, sensitive: true}
      blurb: text
      sequelOf: long
    relationships:
      prequel: {one: Book, join: {sequelOf: id}}
      sequels: {many: Book, join: {id: sequelOf}}
