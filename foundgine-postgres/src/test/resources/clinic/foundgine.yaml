version: 1
entities:
  Species:
    table: species
    key: [code]
    tenant: shared
    label: name
    fields: {code: text, name: text}
    relationships:
      pets: {many: Pet, join: {code: kind}}
  Vet:
    table: vets
    key: [id]
    tenant: clinic
    label: name
    summary: [rating, salary]
    aliases: [doctor, person]
    fields:
      clinic: text
      id: int
      name: text
      mentorId: int
      salary: {type: decimal, sensitive: true}
      phone: text
      rating: decimal
      senior: {type: bool, is: "salary > 6000"}
    relationships:
      mentor: {one: Vet, join: {mentorId: id}}
      pupils: {many: Vet, join: {id: mentorId}}
      visits: {many: Visit, join: {id: vetId}}
      patients: {through: [visits, pet]}
      elder: {through: [mentor, mentor]}
    predicates:
      wellPaid: "salary > 6000"
    measures:
      payroll: "sum(salary)"
      patientCount: "count(patients)"
    rankings:
      best: {by: rating desc}
      worst: {by: rating asc}
      dearest: {by: salary desc}
      busiest: {by: "sum(visits.fee) desc"}
  Owner:
    table: owners
    key: [id]
    tenant: clinic
    label: name
    summary: [city]
    aliases: [client, person]
    fields:
      clinic: text
      id: int
      name: text
      city: {type: text, synonyms: {Oslo: [Christiania]}}
    relationships:
      pets: {many: Pet, join: {id: ownerId}}
  Pet:
    table: pets
    description: An animal that the clinic treats.
    key: [id]
    tenant: clinic
    label: name
    fields:
      clinic: text
      id: int
      ownerId: int
      name: text
      kind: {type: text, column: species}
      born: date
      weight: decimal
      neutered: bool
      unborn: {type: bool, is: "born == null"}
    relationships:
      owner: {one: Owner, join: {ownerId: id}}
      species: {one: Species, join: {kind: code}}
      visits: {many: Visit, join: {id: petId}}
  Visit:
    table: visits
    key: [id]
    tenant: clinic
    fields:
      clinic: text
      id: int
      petId: int
      vetId: int
      day: date
      status: {type: text, values: [booked, done, cancelled]}
      fee: decimal
      minutes: long
      receipt: int
      daysAgo: {type: int, is: "daysBetween(day, today())"}
    relationships:
      pet: {one: Pet, join: {petId: id}}
      vet: {one: Vet, join: {vetId: id}}
      notes: {many: Note, join: {receipt: receipt}}
    predicates:
      missed: {is: "status == 'booked' && day < today()", valueOf: status}
    measures:
      takings: "sum(fee, status == 'done')"
      takingsPerVisit: "takings / count()"
  Note:
    table: notes
    key: [id]
    tenant: {via: visit}
    fields: {id: int, receipt: int, body: text}
    relationships:
      visit: {one: Visit, join: {receipt: receipt}}
  VisitDay:
    table: visit_days
    tenant: clinic
    fields: {clinic: text, day: date, status: text}
roles:
  staff:
    read: {Species: all, Vet: all, Owner: all, Pet: all, Visit: all, Note: all, VisitDay: all}
  vet:
    read:
      Vet: [id, name, senior, dearest, {phone: {when: "id == caller.vetId"}}]
      Visit: {fields: [id, fee], where: "vetId == caller.vetId"}
  branch:
    read:
      Owner: {fields: all, where: "city == caller.city"}
      Pet: {fields: all, via: owner}
      Visit: {fields: all, via: pet}
  outsider:
    read:
      Pet: {fields: all, where: "owner.city != caller.city"}
  shelter:
    read:
      Pet: {fields: [name, kind], where: "owner == null || owner.city == 'Riga'"}
  junior:
    read:
      Vet: {fields: all, where: "elder == null || elder.name == 'Top'"}
  surveyor:
    allTenants: true
    read:
      Vet: [id, name, patientCount]
  appraiser:
    read:
      Vet: [id, name, busiest]
      Visit: [id, fee]
  admin: {unrestricted: true, explain: true}
  auditor: {unrestricted: true, allTenants: true}
actors:
  staff: {role: staff, tenant: north}
  colleague: {role: staff, tenant: north}
  nobody: {role: staff}
  vet: {role: vet, tenant: north, attributes: {vetId: 2}}
  badVet: {role: vet, tenant: north, attributes: {vetId: two}}
  oslo: {role: branch, tenant: north, attributes: {city: Oslo}}
  noCity: {role: branch, tenant: north}
  outsider: {role: outsider, tenant: north, attributes: {city: Oslo}}
  blankOutsider: {role: outsider, tenant: north, attributes: {city: ""}}
  shelter: {role: shelter, tenant: north}
  admin: {role: admin, tenant: north}
  auditor: {role: auditor}
  junior: {role: junior, tenant: north}
  surveyor: {role: surveyor}
  appraiser: {role: appraiser, tenant: north}
