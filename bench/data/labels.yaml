version: 1
entities:
  Firm:
    table: firms
    key: [id]
    tenant: tenantId
    label: name
    fields: {id: int, tenantId: text, name: text}
roles:
  analyst:
    read: {Firm: all}
actors:
  # The token is "bench".
  bench: {role: analyst, tenant: t1, tokenSha256: 1b32c28cb38c05480eccc1bd60ff97029b57a05c96718b96dad7e9d84894f549}
