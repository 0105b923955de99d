import assert from 'node:assert/strict';
import {
  copyFileSync,
  existsSync,
  readFileSync,
  readdirSync,
  rmSync,
  statSync,
  truncateSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { openGate } from '../../src/main/startup/open-gate.ts';
import { restoreBackup } from '../../src/main/startup/restore-backup.ts';
import { MIGRATIONS } from '../../src/main/store/migrations/index.ts';
import { command, scratchFolder, startGate } from '../support/gate.ts';
import { assent, backupsIn, digestOf, prefixesIn, usedFolder, withDatabase } from './support.ts';

const PAGE = 4096;

function wipePage(file, page) {
  writeFileSync(file, readFileSync(file).fill(0, (page - 1) * PAGE, page * PAGE));
}

const wipeRootOf = (name) => (file) =>
  wipePage(
    file,
    withDatabase(file, (db) => db.prepare('SELECT rootpage FROM sqlite_schema WHERE name = ?').pluck().get(name)),
  );

const DAMAGE = {
  emptied: (file) => truncateSync(file, 0),
  'cut within its header': (file) => truncateSync(file, 40),
  'cut in half': (file) => truncateSync(file, statSync(file).size / 2),
  'short of its last page': (file) => truncateSync(file, statSync(file).size - PAGE),
  'short of its last bytes': (file) => truncateSync(file, statSync(file).size - 100),
  'overwritten with text': (file) => writeFileSync(file, 'rules: none\n'.repeat(1000)),
  'without its first page': (file) => wipePage(file, 1),
  'without the page of its rules': wipeRootOf('rules'),
  'without the index of its rules': wipeRootOf('rules_in_order'),
  'without the root of its log': wipeRootOf('audit'),
  'without a table': (file) => withDatabase(file, (db) => db.exec('DROP TABLE rules')),
  'swapped for a blank one': (file) => (rmSync(file), withDatabase(file, (db) => db.exec('VACUUM'))),
};

for (const [how, damage] of Object.entries(DAMAGE)) {
  test(`a database ${how} is neither started on nor restored, and is kept`, async (t) => {
    const { folder, database } = await usedFolder(t);
    damage(database);
    const found = digestOf(database);
    assert.throws(() => openGate({ folder }), /assent\.db .* It has not been changed\. .* assent restore FILE/);
    assert.equal(digestOf(database), found);

    const sound = await usedFolder(t);
    const before = digestOf(sound.database);
    assert.throws(
      () => restoreBackup(database, { path: sound.folder, database: sound.database }),
      /Nothing was changed/,
    );
    assert.equal(digestOf(sound.database), before);
    assert.deepEqual(readdirSync(sound.folder).sort(), ['assent.db', 'assent.lock']);
  });
}

/** The files of a gate that was killed, whose latest commits are only in the write-ahead log. */
async function killedFolder(t, sql = '') {
  const { gate, addRule, boardKey } = await startGate(t);
  await addRule('CommandLine', 'terraform destroy', 'Denied');
  gate.store.db.exec(sql);
  const folder = scratchFolder();
  const database = join(folder, 'assent.db');
  for (const suffix of ['', '-wal']) copyFileSync(gate.folder.database + suffix, database + suffix);
  return { folder, database, boardKey };
}

test('a database that is missing or emptied beside its write-ahead log is reported, and the log is kept', async (t) => {
  const { folder, database } = await killedFolder(t);
  const log = digestOf(`${database}-wal`);
  truncateSync(database, 0);
  assert.throws(() => openGate({ folder }), /is empty/);
  rmSync(database);
  assert.throws(() => openGate({ folder }), /is missing/);
  assert.equal(digestOf(`${database}-wal`), log);
  assert.ok(!existsSync(database));
});

test('a database that is missing beside its backups is reported with the command that brings it back', async (t) => {
  const { folder, database, boardKey } = await usedFolder(t);
  await assent(folder, ['backup']);
  rmSync(database);
  const { code, stderr } = await assent(folder, ['serve', '--port', '0']);
  assert.equal(code, 2);
  assert.equal((await assent(folder, /run: assent (.*)/.exec(stderr)[1].split(' '))).code, 0);
  assert.deepEqual(await prefixesIn(await startGate(t, { folder, boardKey })), ['terraform destroy']);
});

test('a newer database is refused with every byte as it was', async (t) => {
  const newer = `PRAGMA user_version = ${MIGRATIONS.length + 1}`;
  const quit = await usedFolder(t);
  withDatabase(quit.database, (db) => db.exec(newer));
  for (const { folder, database } of [quit, await killedFolder(t, newer)]) {
    const digests = () => [database, `${database}-wal`].map((file) => existsSync(file) && digestOf(file));
    const before = digests();
    assert.throws(() => openGate({ folder }), /newer Assent .* Upgrade Assent/);
    assert.deepEqual(digests(), before);
  }
});

test('a start does not read through the log, and damage deep in it spoils only what reads there', async (t) => {
  const { folder, database, boardKey } = await usedFolder(t);
  const middle = withDatabase(database, (db) => {
    for (let doubling = 0; doubling < 10; doubling++) {
      db.exec(`INSERT INTO audit SELECT NULL, company_id, kind, at, caller_id, project_id, permission_type, result,
        reason, sensitive, resource, rest FROM audit`);
    }
    return db.pragma('page_count', { simple: true }) - 30;
  });
  wipePage(database, middle);

  const gate = await startGate(t, { folder, boardKey });
  const agent = await gate.addAgent();
  assert.equal((await agent.check(command('terraform destroy'))).reason, 'rule');
  assert.match((await gate.board.raw('GET', '/api/audit?kind=all&q=terraform')).body.error.message, /assent restore/);
  const { code, stderr } = await assent(folder, ['backup'], { ASSENT_BOARD_KEY: boardKey });
  assert.equal(code, 2);
  assert.match(stderr, /was written, but it is damaged/);
  assert.match((await assent(scratchFolder(), ['restore', backupsIn(folder)[0]])).stderr, /is damaged/);
});

test("a damaged entry among those that a killed gate had not counted costs only its own rule's hit", async (t) => {
  const gate = await startGate(t);
  const agent = await gate.addAgent();
  await gate.addRule('CommandLine', 'dotnet', 'Denied');
  for (let count = 0; count < 5; count++) await agent.check(command('dotnet run'));
  await gate.gate.close();
  withDatabase(join(gate.folder, 'assent.db'), (db) =>
    db.exec(`
      UPDATE rules SET hits = 0;
      UPDATE settings SET value = 0 WHERE name = 'hits_saved_to';
      UPDATE audit SET rest = substr(rest, 1, length(rest) - 3) WHERE id = (SELECT max(id) - 3 FROM audit)`),
  );

  const again = await startGate(t, { folder: gate.folder, boardKey: gate.boardKey });
  assert.equal((await again.board('GET', '/api/rules')).rules[0].hits, 4);
});

test('a copy of a folder in use is restored with its write-ahead log', async (t) => {
  const { database, boardKey } = await killedFolder(t);
  const folder = scratchFolder();
  assert.equal((await assent(folder, ['restore', database])).code, 0);
  assert.deepEqual(await prefixesIn(await startGate(t, { folder, boardKey })), ['terraform destroy']);
});
