version: 1
entities:
  Meter: {table: meters, key: [id], fields: {id: int, reading: int, note: text, allowed: bool}}
  Gauge: {table: gauges, key: [id], fields: {id: int, reading: int}}
  Pipe:
    table: pipes
    key: [id]
    fields: {id: int, feeds: int, open: bool}
    relationships: {fed: {one: Pipe, join: {feeds: id}}}
  Seal: {table: seals, key: [id], fields: {id: int, meterId: int}}
  Rate: {table: rates, key: [code, step], fields: {code: text, step: decimal, rate: int}}
  Cellar: {table: cellars, key: [id], fields: {id: int}}
  Valve: {table: valves, key: [id], fields: {id: int, cellarId: int}}
roles:
  admin: {unrestricted: true}
  sealer:
    read: {Meter: {fields: [reading], where: "reading < 10"}}
    write: {Seal: {create: [meterId]}}
  reader:
    read: {Meter: {fields: all, where: "reading < 60"}, Gauge: all, Pipe: all}
    write:
      Meter: {create: [reading, allowed], update: [reading, allowed], where: "reading != 50 || allowed == null"}
      Gauge: {update: [reading], where: "reading < 10"}
      Pipe: {create: all}
actors:
  reader: {role: reader}
  sealer: {role: sealer}
  admin: {role: admin}
