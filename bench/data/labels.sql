-- A million firms in one tenant, each named by two made-up words and one of 24 trades.
create extension pg_trgm;
create table firms (id int primary key, tenant_id text not null, name text not null);

select setseed(0.5);
create function pg_temp.syllable() returns text language sql volatile as $$
  select (array['b','br','c','ch','d','dr','f','g','gr','h','j','k','l','m','n','p','pl','r','s',
                'sh','st','t','tr','v','w','z'])[1 + floor(random() * 26)]
      || (array['a','e','i','o','u','ai','ea','ou'])[1 + floor(random() * 8)]
      || (array['','','','l','m','n','r','s','t','x'])[1 + floor(random() * 10)]
$$;
insert into firms
select id, 't1',
  initcap(pg_temp.syllable() || pg_temp.syllable() || ' ' || pg_temp.syllable() || pg_temp.syllable())
  || ' ' || (array['Supply','Parts','Foods','Metals','Textiles','Freight','Tools','Paper','Glass',
    'Motors','Farms','Labs','Group','Works','Trading','Timber','Optics','Marine','Energy','Print',
    'Media','Health','Mining','Plastics'])[1 + floor(random() * 24)]
from generate_series(1, 1000000) id;
