version: 1
entities:
  Team:
    table: teams
    key: id
    fields: {id: int, open: bool}
    relationships:
      doctors: {many: Doctor, join: {id: teamId}}
      shifts: {many: Shift, join: {id: teamId}}
  Doctor:
    table: doctors
    key: id
    fields: {id: int, teamId: int, onCall: bool, badge: text, fee: decimal, hidden: bool}
    relationships:
      team: {one: Team, join: {teamId: id}}
  Visit:
    table: visits
    key: id
    fields: {id: int, doctorId: int, badge: text, fee: decimal, room: int, note: text}
    relationships:
      doctor: {one: Doctor, join: {doctorId: id}}
      wearer: {one: Doctor, join: {badge: badge}}
  Shift:
    table: shifts
    key: id
    fields: {id: int, teamId: int, hours: int}
    relationships:
      team: {one: Team, join: {teamId: id}}
  Bed: {table: beds, key: id, fields: {id: int, place: int, uses: int, nextId: int}}
  Reading: {table: readings, key: [day, id], fields: {day: date, id: int, value: int}}
  Upper:
    table: '"Order"'
    key: id
    fields: {id: {type: int, column: Id}, group: text, shipTo: {type: text, column: Ship To}}
  Lower: {table: '"order"', key: id, fields: {id: {type: int, column: Id}, group: text}}
  Drug: {table: drugs, key: [name, dose], fields: {name: text, dose: decimal, stock: int}}
  Kind:
    table: kinds
    key: id
    fields: {id: int, small: int, big: long, exact: decimal, approximate: float, widened: float, flag: bool, day: date,
      clock: time, local: timestamp, moment: instant, span: interval, uid: uuid, doc: json, plain: json, blob: bytes,
      words: text, stage: text, short: text, bits: text, uids: "uuid[]", exacts: "decimal[]", days: "date[]",
      stages: "text[]", blobs: "bytes[]", docs: "json[]"}
roles:
  rota:
    read:
      Team: {fields: all, where: open}
      Doctor: all
      Shift: all
    write:
      Doctor: {update: [onCall], where: "team.doctors.exists(d, d.onCall)"}
      Shift: {create: [id, teamId, hours], where: "sum(team.shifts.hours) <= 10"}
  rostering:
    read:
      Team: {fields: all, where: open}
    write:
      Shift: {create: [id, teamId, hours]}
  desk:
    read:
      Doctor: {fields: all, where: "!hidden"}
      Visit: all
    write:
      Visit:
        create: [doctorId, badge, room, note]
        update: {fields: [note], set: {fee: doctor.fee}}
        approval: {when: "note == 'dear'", by: [admin]}
  tally:
    read: {Bed: [place, uses]}
    write: {Bed: {update: [uses]}}
  porter:
    read: {Doctor: [id]}
    capabilities: [rest]
  resting:
    read: {Doctor: all}
    write:
      Doctor: {update: [onCall], approval: {when: "id == 3", by: [admin]}}
  admin: {unrestricted: true}
capabilities:
  rest:
    command: {role: resting}
actors:
  rota: {role: rota}
  rostering: {role: rostering}
  desk: {role: desk}
  tally: {role: tally}
  porter: {role: porter}
  admin: {role: admin}
