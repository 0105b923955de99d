import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { ROOT, startGate } from '../../support/gate.ts';
import { assertAll, lines } from '../../support/verdicts.ts';

const load = (name) =>
  lines(readFileSync(join(ROOT, 'test/fixtures/lines', name), 'utf8'))
    .filter((line) => line && !line.startsWith('#'))
    .map((line) => line.replaceAll('⏎', '\n'));

for (const [name, result] of [
  ['allowed.txt', 'Allowed'],
  ['asked.txt', 'AskUser'],
]) {
  test(`the default policy answers ${result} to the lines of ${name}`, async (t) => {
    const gate = await startGate(t);
    await gate.addProject();
    await assertAll(await gate.addAgent(), result, load(name));
  });
}
