import assert from 'node:assert/strict';
import { copyFileSync, existsSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { openGate } from '../../src/main/startup/open-gate.ts';
import { MIGRATIONS } from '../../src/main/store/migrations/index.ts';
import { ROOT, SHOP, command, httpClient, scratchFolder, startGate } from '../support/gate.ts';
import { backupsIn, withDatabase } from './support.ts';

const schemaOf = (db) => db.prepare('SELECT type, name, sql FROM sqlite_schema ORDER BY name').all();

const rowsOf = (db) =>
  Object.fromEntries(
    schemaOf(db)
      .filter(({ type }) => type === 'table')
      .map(({ name }) => [name, db.prepare(`SELECT * FROM "${name}"`).all()]),
  );

const contentsOf = (file) =>
  withDatabase(file, (db) => ({ version: db.pragma('user_version'), schema: schemaOf(db), rows: rowsOf(db) }));

const schemaOfFormat = (version) =>
  withDatabase(':memory:', (db) => schemaOf(db.exec(MIGRATIONS.slice(0, version).join(';'))));

function folderOfFormat(version) {
  const fixture = join(ROOT, `test/fixtures/formats/${version}.db`);
  assert.ok(existsSync(fixture), `Format ${version} has no fixture. Run: node scripts/make-format-fixtures.ts`);
  const folder = scratchFolder();
  const database = join(folder, 'assent.db');
  copyFileSync(fixture, database);
  return { folder, database };
}

for (let version = 1; version <= MIGRATIONS.length; version++) {
  test(`a database of format ${version} opens whole`, async (t) => {
    const { folder, database } = folderOfFormat(version);
    const before = contentsOf(database);
    assert.deepEqual(before.schema, schemaOfFormat(version), 'A migration was edited after its fixture was made.');
    for (const [table, rows] of Object.entries(before.rows)) assert.ok(rows.length > 0, `${table} has no row`);

    const { gate, url, audit } = await startGate(t, { folder, boardKey: 'board-key' });
    assert.deepEqual(schemaOf(gate.store.db), schemaOfFormat(MIGRATIONS.length));
    assert.partialDeepStrictEqual(rowsOf(gate.store.db), before.rows);
    assert.deepEqual(gate.store.db.pragma('foreign_key_check'), []);
    const request = { ...command('dotnet run'), cwd: SHOP };
    assert.equal((await httpClient(url, 'agent-key')('POST', '/api/permissions/check', request)).ruleId, 'rules-1');
    assert.deepEqual(
      (await audit()).map(({ resource }) => resource),
      ['dotnet run', 'dotnet build'],
    );

    if (version === MIGRATIONS.length) return assert.ok(!existsSync(join(folder, 'backups')));
    const [backup, ...others] = backupsIn(folder);
    assert.deepEqual([contentsOf(backup), statSync(backup).mode & 0o777, others], [before, 0o600, []]);
  });
}

test('a migration that fails part of the way leaves the old format whole', () => {
  const { folder, database } = folderOfFormat(1);
  withDatabase(database, (db) => db.exec('CREATE TABLE runs (in_the_way TEXT)'));
  const before = contentsOf(database);
  assert.throws(() => openGate({ folder }), /could not be brought from format 1 .* is as it was/);
  assert.deepEqual(contentsOf(database), before);
  assert.deepEqual(backupsIn(folder), []);
});
