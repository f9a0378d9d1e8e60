version: 1
entities:
  Unit: {table: units, key: code, tenant: shared, fields: {code: text, name: text}}
  Bin:
    table: bins
    key: id
    tenant: depot
    fields: {depot: text, id: {type: int, claim: bin}, zone: text, secret: {type: text, sensitive: true}}
  Part:
    table: parts
    key: id
    tenant: depot
    label: sku
    fields:
      depot: text
      id: long
      sku: text
      currency: text
      price: decimal
      stock: int
      discount: int
      binId: {type: int, claim: bin}
      unit: text
      tags: "text[]"
      spec: json
      weight: decimal
      address: text
      seen: instant
      version: int
      owner: text
    relationships:
      bin: {one: Bin, join: {binId: id}}
    rankings:
      cheapest: price asc
      dullest: version desc
  # No relationship to Part: the database's foreign key has to be enough.
  Job:
    table: jobs
    key: id
    tenant: depot
    fields: {depot: text, id: int, stage: text, cost: decimal, partId: long, made: instant}
    relationships:
      lines: {many: Line, join: {id: jobId}}
  Line:
    table: lines
    key: id
    tenant: {via: job}
    fields: {id: int, jobId: int, partId: long, quantity: int}
    relationships:
      job: {one: Job, join: {jobId: id}}
      part: {one: Part, join: {partId: id}}
  Label:
    table: labels
    key: id
    tenant: depot
    fields:
      depot: text
      id: {type: uuid, generate: uuid}
      number: {type: int, generate: {sequence: label_numbers}}
      body: text
  OpenJob: {table: open_jobs, key: id, tenant: depot, fields: {depot: text, id: int, cost: decimal}}
roles:
  viewer:
    read: {Part: all}
    capabilities: [find_parts]
  picker:
    read:
      Bin: {fields: all, where: "zone == caller.zone"}
      Part: {fields: all, via: bin}
    write:
      Part:
        create: {fields: [id, sku, stock, binId], set: {owner: caller.name}}
        update: {fields: [stock, binId], set: {version: version + 1}}
        where: "stock <= 100"
      Label: {create: [body]}
    capabilities: [restock, take]
  planner:
    read: {Job: all, Line: all, Part: all}
    write:
      Job:
        create: {fields: [cost, partId], set: {stage: "'open'"}}
        update: [cost, stage]
        delete: true
        cascade: [lines]
        where: "stage != 'done'"
        approval: {when: "cost > 1000 || sum(lines.quantity) > 50", by: [planner, boss], expires: 1h}
      Line: all
  boss:
    read: {Job: [id, stage]}
  storekeeper:
    read: {Part: all}
    write: {Part: {update: [stock]}}
  careful: {unrestricted: true, requires: [reason]}
  admin: {unrestricted: true}
  root: {unrestricted: true, allTenants: true}
capabilities:
  find_parts:
    arguments: {zone: {type: text, optional: true}, atLeast: {type: int, optional: true}}
    intent: {resource: part, select: [sku], where: {sku: {startsWith: $zone}, stock: {gte: $atLeast}}, limit: 2}
  restock:
    arguments: {id: {type: long, optional: true}, quantity: int}
    requires: [changeTicket]
    intent: {operation: update, resource: part, where: {id: $id}, set: {stock: {add: $quantity}}, select: [stock]}
  take:
    command: {role: storekeeper}
actors:
  viewer: {role: viewer, tenant: a}
  picker: {role: picker, tenant: a, attributes: {zone: east, name: Pat}}
  nameless: {role: picker, tenant: a, attributes: {zone: east}}
  planner: {role: planner, tenant: a}
  peer: {role: planner, tenant: a}
  boss: {role: boss, tenant: a}
  otherBoss: {role: boss, tenant: b}
  careful: {role: careful, tenant: a}
  admin: {role: admin, tenant: a}
  otherAdmin: {role: admin, tenant: b}
  root: {role: root}
