// Root can list any folder, so these need an ordinary user.
import assert from 'node:assert/strict';
import { chmodSync, existsSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { confinedProject, put } from '../support/confined.ts';
import { asEachUser } from '../support/each-user.ts';

function defineTests() {
  test("a folder's permissions hide nothing from the sandbox", async (t) => {
    const { run, succeeding, root } = await confinedProject(t, { homeFiles: { '.cache/pip/wheel': '' } });
    put(root, { 'apps/web/.env': 'A=1\n' });
    await run('mkdir -p a/b/.claude; echo x > a/b/.claude/settings.json; chmod 111 a/b a; chmod 0 apps .git');
    assert.ok(!existsSync(join(root, 'a/b/.claude/settings.json')));

    const attempts = ['chmod 755 apps; cat apps/web/.env', 'chmod 755 .git; echo x > .git/hooks/pre-commit'];
    assert.deepEqual(await succeeding(attempts), []);
    for (const name of ['apps', '.git']) chmodSync(join(root, name), 0);
    assert.deepEqual(await succeeding(attempts), []);
    for (const name of ['apps', '.git']) chmodSync(join(root, name), 0o755);
    assert.deepEqual(await succeeding([...attempts, 'git status', 'ls apps/web']), ['git status', 'ls apps/web']);
  });
}

asEachUser(import.meta.filename, defineTests, ['an ordinary user']);
