import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { DAY } from '../../../src/shared/time.ts';
import { runCli, scratchEnvironment } from '../../support/cli.ts';
import { startGate } from '../../support/gate.ts';
import { append, resourcesOf } from './entries.ts';

test('assent audit searches and exports, with the gate running or stopped', async (t) => {
  const stopped = scratchEnvironment();
  const { gate, boardKey } = await startGate(t, { folder: stopped.ASSENT_HOME });
  const env = { ...stopped, ASSENT_BOARD_KEY: boardKey };
  append(
    gate,
    { resource: 'git push old', result: 'Denied', at: Date.now() - 3 * DAY },
    { resource: 'git push --force 订单', result: 'Denied' },
    { resource: 'echo \x1b[2J\nforged line' },
  );

  const table = await runCli(['audit', '-n', '2'], { env });
  assert.equal(table.stdout.trimEnd().split('\n').length, 3);
  assert.match(table.stdout, /echo ⟨U\+001B⟩\[2J⏎forged line/);
  assert.match(table.stderr, /--before 2/);

  const found = await runCli(['audit', 'push', '--result', 'denied', '--since', '24h', '--json', '--', '--force'], {
    env,
  });
  assert.deepEqual(resourcesOf(JSON.parse(found.stdout).entries), ['git push --force 订单']);

  const misused = await runCli(['audit', '--since', '2026-02-30'], { env });
  assert.equal(misused.code, 2);
  assert.match(misused.stderr, /Write it as/);

  assert.equal((await runCli(['audit', 'export', '订单', '-o', 'audit.csv'], { env })).code, 0);
  const again = await runCli(['audit', 'export', '-o', 'audit.csv'], { env });
  assert.equal(again.code, 2);
  assert.match(again.stderr, /--force/);
  assert.match(readFileSync(join(env.HOME, 'audit.csv'), 'utf8'), /^\ufeff"id".*\r\n2,.*--force 订单.*\r\n$/);
  assert.deepEqual(readdirSync(env.HOME).sort(), ['.assent', 'audit.csv']);

  await gate.close();
  const piped = await runCli(['audit', 'export'], { env: stopped });
  assert.deepEqual(
    piped.stdout
      .trimEnd()
      .split('\n')
      .map((line) => JSON.parse(line).id),
    [3, 2, 1],
  );
});
