-- A caller with no tenant has '' as its tenant here, so that keys can hold it.

CREATE TABLE foundgine.receipts (
  tenant text NOT NULL,
  actor text NOT NULL,
  idempotency_key text NOT NULL,
  id uuid NOT NULL,
  at timestamptz NOT NULL,
  role text NOT NULL,
  request json NOT NULL,
  request_digest text NOT NULL,
  claims json NOT NULL,
  authority text NOT NULL,
  plan_fingerprint text NOT NULL,
  binding text NOT NULL,
  affected int NOT NULL,
  changed_rows json NOT NULL,
  approved_by text,
  answer text NOT NULL,
  PRIMARY KEY (tenant, actor, idempotency_key)
);
CREATE INDEX ON foundgine.receipts (at);
COMMENT ON TABLE foundgine.receipts IS
  'One row for each committed write: the idempotency ledger and the audit trail. Deleting a row frees its key.';

-- The default compression, pglz, is slow on the receipt of a large write.
DO $$ BEGIN
  IF EXISTS (SELECT FROM pg_settings WHERE name = 'default_toast_compression' AND 'lz4' = ANY (enumvals)) THEN
    EXECUTE 'ALTER TABLE foundgine.receipts ALTER request SET COMPRESSION lz4,
             ALTER changed_rows SET COMPRESSION lz4, ALTER answer SET COMPRESSION lz4';
  END IF;
END $$;

CREATE TABLE foundgine.approvals (
  id uuid PRIMARY KEY,
  tenant text NOT NULL,
  actor text NOT NULL,
  role text NOT NULL,
  subject text NOT NULL,
  approvers text[] NOT NULL,
  details json NOT NULL,
  state text NOT NULL CHECK (state IN ('pending', 'approved', 'rejected', 'used')),
  decided_by text,
  requested_at timestamptz NOT NULL,
  expires_at timestamptz NOT NULL
);
CREATE UNIQUE INDEX ON foundgine.approvals (tenant, actor, subject) WHERE state <> 'used';
CREATE INDEX ON foundgine.approvals (tenant, expires_at) WHERE state <> 'used';
