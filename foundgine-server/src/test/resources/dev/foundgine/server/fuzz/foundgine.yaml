version: 1
timeZone: Europe/Oslo
entities:
  Keeper:
    table: keepers
    key: id
    tenant: zoo
    label: name
    aliases: {carer: 90}
    fields: {zoo: text, id: int, name: text, bossId: int, secret: {type: text, sensitive: true}}
    relationships:
      boss: {one: Keeper, join: {bossId: id}}
      staff: {many: Keeper, join: {id: bossId}}
      beasts: {many: Beast, join: {id: keeperId}}
      meals: {through: [beasts, meals]}
    rankings:
      busiest: {by: count(beasts) desc, margin: 0.1}
  Beast:
    table: beasts
    key: [id]
    tenant: zoo
    label: name
    summary: [mood]
    fields:
      {zoo: text, id: int, keeperId: {type: int, claim: keeper}, name: text,
       mood: {type: text, values: [calm, wild], synonyms: {wild: [fierce]}},
       legs: int, cells: long, price: decimal, weight: float, tame: bool, born: date, fed: time, seen: timestamp,
       arrived: instant, nap: interval, chip: uuid, notes: json, photo: bytes, tags: "text[]", scores: "int[]",
       visits: "date[]", address: text, pairs: {type: decimal, is: legs / 2}}
    relationships:
      keeper: {one: Keeper, join: {keeperId: id}}
      meals: {many: Meal, join: {id: beastId}}
    predicates:
      hungry: {is: "!meals.exists(m, m.kilos > 0)", valueOf: mood}
    measures:
      eaten: sum(meals.kilos)
  Meal:
    table: meals
    key: id
    tenant: {via: beast}
    fields: {id: int, beastId: int, day: date, kilos: decimal}
    relationships:
      beast: {one: Beast, join: {beastId: id}}
roles:
  guide:
    explain: true
    read:
      Keeper: all
      Beast: {fields: [all, {price: {when: "keeperId == caller.keeper"}}], where: "legs == null || legs < 50"}
      Meal: {fields: all, via: beast}
    write:
      Beast: {create: all, update: all, delete: true, cascade: [meals], approval: {when: "legs == 8", by: [guide]}}
      Meal: {create: {fields: [id, beastId, kilos], set: {day: today()}}, update: [kilos], where: "kilos < 100"}
    capabilities: [beasts_of]
actors:
  guide: {role: guide, tenant: north, attributes: {keeper: 1}}
capabilities:
  beasts_of:
    arguments: {keeper: text, mood: {type: text, optional: true}}
    intent: {resource: beast, select: [id], where: {keeper: {pick: {name: $keeper}}, mood: $mood}}
limits: {timeout: 60s}
