import assert from 'node:assert/strict';
import { copyFileSync, existsSync, renameSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { bearer, callGate } from '../../src/cli/transport.ts';
import { openGate } from '../../src/main/startup/open-gate.ts';
import { restoreBackup } from '../../src/main/startup/restore-backup.ts';
import { dataFolder } from '../../src/main/store/data-folder.ts';
import { sizeWarning } from '../../src/main/store/storage-status.ts';
import { API } from '../../src/shared/api/index.ts';
import { english } from '../../src/shared/messages/index.ts';
import { command, scratchFolder, startGate, until } from '../support/gate.ts';
import { assent, backupsIn, digestOf, prefixesIn, withDatabase } from './support.ts';

const statusAt = (socket) => callGate({ socket }, API.instance.status).catch(() => undefined);

/** A running gate with an allow and one decision, and a backup from before the allow. */
async function gateInUse(t) {
  t.mock.method(console, 'error', () => {});
  const served = await startGate(t);
  const agent = await served.addAgent();
  const { file: backup } = await served.board('POST', '/api/backups', {});
  const earlier = join(scratchFolder(), 'earlier.db');
  renameSync(backup, earlier);
  await served.addRule('CommandLine', 'deploy', 'Allowed', { coversCurators: true });
  assert.equal((await agent.check(command('deploy shop'))).result, 'Allowed');
  const faultSaying = (words) =>
    until(
      async () => words.exec((await statusAt(served.gate.folder.socket))?.storageFault)?.input,
      String(words),
      20_000,
    );
  return { ...served, ...served.gate.folder, agent, earlier, faultSaying };
}

async function assertNothingIsSaved({ agent, board }, cause) {
  const rule = { permissionType: 'CommandLine', resourcePrefix: 'terraform', result: 'Denied' };
  const refused = await board.raw('POST', '/api/permissions/save', rule);
  assert.equal(refused.status, 503);
  assert.match(refused.body.error.message, cause);
  const decision = await agent.check(command('deploy again'));
  assert.equal(decision.result, 'Denied');
  assert.match(decision.explanation, cause);
}

async function assertWhole(t, { folder, boardKey }) {
  const again = await startGate(t, { folder, boardKey });
  assert.deepEqual(await prefixesIn(again), ['deploy']);
  assert.partialDeepStrictEqual(await again.audit(), [{ resource: 'deploy shop' }]);
}

test('a deleted socket and lock come back, and a call in progress gets its answer', async (t) => {
  const { socket, folder, agent, waiting, answer } = await gateInUse(t);
  const asking = callGate({ socket }, API.permissions.check, {
    headers: bearer(agent.key),
    body: command('dotnet run'),
  });
  const [question] = await waiting();
  for (let round = 0; round < 2; round++) {
    for (const path of [socket, join(folder, 'assent.lock')]) rmSync(path);
    assert.equal((await until(() => existsSync(socket) && statusAt(socket))).waiting, 1);
  }
  assert.equal(statSync(socket).mode & 0o777, 0o600);
  assert.throws(() => openGate({ folder }), /already running/);
  await answer(question, { result: 'Allowed' });
  assert.equal((await asking).result, 'Allowed');
});

const LOSSES = {
  'the data folder is deleted': [/deleted or moved/, ({ folder }) => rmSync(folder, { recursive: true })],
  'the data folder is moved': [/deleted or moved/, ({ folder }) => renameSync(folder, join(scratchFolder(), 'old'))],
  'the database is deleted': [/deleted or moved/, ({ database }) => rmSync(database)],
  'the database is replaced': [/was replaced/, ({ database, earlier }) => renameSync(earlier, database)],
};
for (const [name, [cause, lose]] of Object.entries(LOSSES)) {
  test(`${name}: nothing claims to be saved, and the rules and log are rescued`, async (t) => {
    const served = await gateInUse(t);
    lose(served);
    await assertNothingIsSaved(served, cause);
    const [, copy] = /assent restore (.*)$/.exec(await served.faultSaying(/were rescued/));
    assert.equal(statSync(served.folder).mode & 0o777, 0o700);
    await served.gate.close();
    restoreBackup(copy, dataFolder(served.folder));
    await assertWhole(t, served);
  });
}

test('the doctor names the loss and the way out, while the gate runs and after it', async (t) => {
  const { folder, gate, faultSaying } = await gateInUse(t);
  const findings = async () => JSON.parse((await assent(folder, ['doctor', '--json'])).stdout).checks;
  rmSync(folder, { recursive: true });
  const message = await faultSaying(/were rescued/);
  assert.partialDeepStrictEqual(await findings(), [
    { check: 'gate', status: 'pass' },
    { check: 'database', status: 'fail', message },
  ]);
  await gate.close();
  const advice = `Run: assent restore ${backupsIn(folder)[0]}`;
  assert.partialDeepStrictEqual(await findings(), [{ check: 'database', status: 'fail', advice }]);
});

test('quitting straight after the deletion still rescues', async (t) => {
  const served = await gateInUse(t);
  rmSync(served.folder, { recursive: true });
  await served.gate.close();
  assert.throws(() => openGate({ folder: served.folder }), /assent restore .*-rescued\.db/);
});

test('a database that is moved away has every commit, and one put in its place is not changed', async (t) => {
  const served = await gateInUse(t);
  const { database, earlier } = served;
  const [moved, digest] = [join(scratchFolder(), 'moved.db'), digestOf(earlier)];
  renameSync(database, moved);
  renameSync(earlier, database);
  await served.gate.close();
  assert.deepEqual([digestOf(database), existsSync(`${database}-wal`)], [digest, false]);
  const prefixes = withDatabase(moved, (db) => db.prepare('SELECT resource_prefix FROM rules').pluck().all());
  assert.deepEqual(prefixes, ['deploy']);
});

test('with the write-ahead log deleted, a restart loses nothing', async (t) => {
  const served = await gateInUse(t);
  rmSync(`${served.database}-wal`);
  await assertNothingIsSaved(served, /assent\.db-wal was deleted/);
  await served.faultSaying(/start it again/);
  await served.gate.close();
  await assertWhole(t, served);
});

test('a backup that is copied over the database is kept whole', async (t) => {
  const served = await gateInUse(t);
  // The guard reads the file again only if its time has changed since it last did.
  await sleep(50);
  served.gate.store.assertInPlace();
  copyFileSync(served.earlier, served.database);
  await assertNothingIsSaved(served, /was overwritten/);
  await served.faultSaying(/restore that file/);
  await served.gate.close();
  assert.deepEqual(backupsIn(served.folder).map(digestOf), [digestOf(served.earlier)]);
});

test('a gate that starts on the emptied folder keeps its socket and database', async (t) => {
  const first = await gateInUse(t);
  rmSync(first.folder, { recursive: true });
  const second = await startGate(t, { folder: first.folder });
  await until(async () => (await first.board('GET', '/api/storage')).fault?.values.advice.id.endsWith('.rescued'));
  await first.gate.close();
  assert.equal((await until(() => statusAt(first.socket))).url, second.url);
  await second.addRule('CommandLine', 'terraform', 'Denied');
});

test('the size warning starts at 1 GB, unless a retention is set', async (t) => {
  assert.match(english(sizeWarning(1.23e9, null)), /takes 1\.2 GB/);
  assert.deepEqual([sizeWarning(0.99e9, null), sizeWarning(5e9, 365)], [undefined, undefined]);
  const { gate, board } = await startGate(t);
  const used = async () => (await board('GET', '/api/storage')).bytes;
  gate.store.db.exec('CREATE TABLE filler AS SELECT zeroblob(5000000)');
  assert.ok((await used()) > 5e6);
  gate.store.db.exec('DROP TABLE filler');
  assert.ok((await used()) < 1e6);
});
