-- Ends each of pgbench's transactions: a copy of a receipt that Foundgine wrote for the same work.
insert into foundgine.receipts
select tenant, 'pgbench', gen_random_uuid(), gen_random_uuid(), now(), role, request, request_digest, claims,
       authority, plan_fingerprint, binding, affected, changed_rows, approved_by, answer
from foundgine.receipts where (tenant, actor, idempotency_key) = ('tenant-1', '@actor', '@workload');
commit;
