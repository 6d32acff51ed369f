// node:sqlite: values, parameters, transactions, functions and errors.
process.removeAllListeners('warning');
const { DatabaseSync } = require('node:sqlite');
const show = (step) => { try { console.log(step()); } catch (error) { console.log(error.code, error.errcode, error.message); } };

const db = new DatabaseSync('a?b#c%20.db');
db.exec('create table t(id integer primary key, v, unique(v)); create table c(p references t(id))');
const add = db.prepare('insert into t(v) values (?)');
for (const value of [1.5, 'é\u{1F600}', 2n ** 62n, new Uint8Array([1, 2]), null, '']) show(() => add.run(value));
for (const value of [1.5, true, undefined, 2n ** 63n]) show(() => add.run(value));
const all = db.prepare('select v, typeof(v) as type from t order by id');
show(() => all.all());
all.setReadBigInts(true);
show(() => all.all());
show(() => db.prepare("select :a as a, '?:x' as text, ? as b, $c + :a as c -- ?\n").get({ a: 1, $c: 2 }, 'b'));
show(() => db.prepare('select :a').get({ other: 1 }));
show(() => db.prepare('select ?').get(1, 2));
show(() => db.prepare('select ?2 as a, ?1 as b').get(1, 2));
show(() => db.prepare('select 1 where 0').get());
show(() => db.prepare('select * from absent'));
show(() => db.exec('insert into c values (99)'));
show(() => db.prepare('insert into t(v) values (7), (8) returning id').iterate().map((row) => row.id).toArray());

db.exec('begin');
show(() => [db.prepare('delete from t').run().changes, db.isTransaction]);
db.exec('rollback');
show(() => [db.prepare('select count(*) as n from t').get().n, db.isTransaction]);

db.function('joined', { varargs: true }, (...parts) => parts.join('|'));
db.function('fail', () => { throw new RangeError('from JavaScript'); });
show(() => db.prepare("select joined(1, 2.5, 'a', null, x'01') as v").get());
show(() => db.exec('select fail()'));

db.close();
show(() => add.run(9));
show(() => db.exec('select 1'));
const again = new DatabaseSync('a?b#c%20.db', { readOnly: true, returnArrays: true });
show(() => [again.prepare('select count(*) from t').get(), require('node:fs').readdirSync('.'), again.location().endsWith('%20.db')]);
show(() => again.exec('delete from t'));
show(() => new DatabaseSync('absent/a.db'));
