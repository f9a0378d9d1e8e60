version: 1
entities:
  Grower:
    table: growers
    description: Someone who tends trees.
    key: [id]
    tenant: farm
    label: name
    fields: {farm: text, id: int, name: text, town: text, wage: {type: decimal, sensitive: true}}
    relationships:
      trees: {many: Tree, join: {id: growerId}}
      crops: {through: [trees, harvests]}
    rankings:
      busiest: {by: "count(trees) desc"}
  Tree:
    table: trees
    key: [id]
    tenant: farm
    fields:
      farm: text
      id: int
      growerId: int
      kind: {type: text, values: [apple, pear, plum]}
      planted: date
      height: decimal
      tags: "text[]"
      notes: json
      plantedIn: {type: int, is: "year(planted)"}
    relationships:
      grower: {one: Grower, join: {growerId: id}}
      harvests: {many: Harvest, join: {id: treeId}}
    predicates:
      tall: {is: "height > 3", valueOf: kind}
  Harvest:
    table: harvests
    key: [id]
    tenant: farm
    fields: {farm: text, id: long, treeId: int, kilos: decimal, crates: int}
    relationships:
      tree: {one: Tree, join: {treeId: id}}
    measures:
      kilosPerCrate: "sum(kilos) / sum(crates)"
  Payroll:
    table: payroll
    key: [id]
    tenant: farm
    fields: {farm: text, id: int, amount: decimal}
roles:
  visitor:
    read: {Grower: all, Tree: all, Harvest: all}
    capabilities: [trees_of]
  picker:
    read: {Tree: all, Harvest: all}
    write:
      Harvest:
        create: [id, treeId, kilos, crates]
        update: [kilos, crates]
        delete: true
        approval: {when: "crates > 100", by: [owner]}
    capabilities: [record_harvest]
  stranger:
    read: {}
  owner: {unrestricted: true, explain: true}
  auditor: {unrestricted: true, allTenants: true}
capabilities:
  trees_of:
    description: The trees of one grower.
    arguments: {grower: text, kind: {type: text, optional: true}}
    intent:
      resource: tree
      select: [id]
      where: {grower: {pick: {name: $grower}}, kind: $kind}
  record_harvest:
    arguments: {id: long, kilos: decimal}
    intent:
      operation: create
      resource: harvest
      values: {id: $id, treeId: 2, kilos: $kilos}
      select: [id, kilos]
