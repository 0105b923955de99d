import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';
import Database from 'better-sqlite3';
import { hashOf } from '../../../src/main/identity/keys.ts';
import { MIGRATIONS } from '../../../src/main/store/migrations/index.ts';
import { SHOP, command, file, httpClient, scratchFolder, startGate } from '../../support/gate.ts';

const AT = '2026-01-02T03:04:05.000Z';
const FORMAT_2_ROWS = `
INSERT INTO settings VALUES ('timeoutSeconds', '90');
INSERT INTO users VALUES ('user', 'Owner', '${AT}');
INSERT INTO companies VALUES ('company', 'Personal', 'user', '${AT}');
INSERT INTO agents VALUES ('agent', 'company', 'Builder', 0, 'user', 'claude-code', '${AT}', NULL);
INSERT INTO keys VALUES
  ('board', '${hashOf('board-key')}', '-key', 'First key', NULL, 'user', '${AT}', NULL, NULL, NULL),
  ('good', '${hashOf('agent-key')}', '-key', 'First key', 'agent', NULL, '${AT}', NULL, NULL, NULL),
  ('old', '${hashOf('revoked-key')}', '-key', 'Old key', 'agent', NULL, '${AT}', NULL, NULL, '${AT}');
INSERT INTO projects VALUES ('shop', 'company', 'shop', '${SHOP}', 'edit');
INSERT INTO rules VALUES ('rule', 'company', 1, 'CommandLine', 'dotnet', NULL, 0, 'shop', NULL, 'Allowed', '', 'agent', 0, NULL, 1, '${AT}', 7, NULL);
INSERT INTO policies VALUES ('company', '{"packs":["project-files"],"extras":{},"script":""}');
INSERT INTO tool_permissions VALUES ('company', 'agent', NULL, '{"network:post":"denied"}');
INSERT INTO tool_definitions VALUES ('company', 'agent', 'tracker:comment', 'abc');
INSERT INTO audit VALUES (1, 'company', 'decision', 1, 'agent', 'shop', 'CommandLine', 'Allowed', 'rule', 0, 'dotnet run', '{"callerName":"Builder","explanation":"Allowed."}');
`;
const TABLES = [...FORMAT_2_ROWS.matchAll(/INTO (\w+)/g)].map(([, table]) => table);
const rowsOf = (db) => Object.fromEntries(TABLES.map((table) => [table, db.prepare(`SELECT * FROM ${table}`).all()]));

test('data of format 2 opens whole, and its keys do what they did', async (t) => {
  const folder = scratchFolder();
  const old = new Database(join(folder, 'assent.db'));
  old.exec(`${MIGRATIONS[0]}; ${MIGRATIONS[1]}; ${FORMAT_2_ROWS}; PRAGMA user_version = 2`);
  const before = rowsOf(old);
  old.close();

  const { gate, url, board } = await startGate(t, { folder, boardKey: 'board-key' });
  assert.partialDeepStrictEqual(rowsOf(gate.store.db), before);
  assert.deepEqual(gate.store.db.pragma('foreign_key_check'), []);
  assert.partialDeepStrictEqual(await board('GET', '/api/me'), {
    user: { isInstanceAdmin: true },
    companies: [{ id: 'company', role: 'owner' }],
  });
  const { members } = await board('GET', '/api/members');
  assert.deepEqual(
    members.map(({ name, role, status }) => `${name} ${role} ${status}`),
    ['Owner owner active', 'Builder member active'],
  );

  const ask = (key, request) => httpClient(url, key).raw('POST', '/api/permissions/check', { cwd: SHOP, ...request });
  assert.partialDeepStrictEqual((await ask('agent-key', command('dotnet run'))).body, {
    result: 'Allowed',
    ruleId: 'rule',
  });
  assert.equal((await ask('revoked-key', command('dotnet run'))).status, 401);
  const { token } = await board('POST', '/api/runs', { beingId: 'agent' });
  assert.equal((await ask(token, file('a.ts', 'write'))).body.result, 'Allowed');
});
