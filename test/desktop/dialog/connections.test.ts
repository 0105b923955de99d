import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { CURL, hostServer } from '../../engine/sandbox/network/support.ts';
import { confinedShell } from '../../support/confined-shell.ts';
import { assertAccessible, desktopEnvironment, launchApp, screenshot } from '../../support/desktop.ts';
import { allow, armed, button, deny, dialogHidden, dialogShowing } from '../../support/dialog.ts';
import { scratchFolder, until } from '../../support/gate.ts';

test("a confined command's connection waits for the dialog", async (t) => {
  const home = scratchFolder({
    'shop/sync.js': 'fetch(process.argv[2]).then((reply) => reply.text()).then(console.log);',
    'shop/fetch.sh': `${CURL} -p "$1" & ${CURL} "$1" & ${CURL} --noproxy '*' "$1" & wait`,
  });
  const env = desktopEnvironment({ HOME: home });
  const desktop = await launchApp(t, { env, args: ['--hidden'], settings: { timeoutSeconds: 300 } });
  const { board, audit } = desktop;
  const cwd = join(home, 'shop');
  await desktop.addProject({ root: cwd });
  const sessionId = '3f2a9c1e-5b7d-4e21-9a64-0c8d7e6f5a41';
  const { run } = await confinedShell(desktop, { cwd, env, sessionId });

  await t.test('a denied host is in the log, and the model is told with the note', async () => {
    const line = 'node sync.js https://api.example.test/orders';
    const running = run(line);
    const page = await dialogShowing(desktop, 'api.example.test:443');
    assert.match(await page.locator('.approval-facts').innerText(), /Waiting command\s+node sync\.js/);
    assert.match(await page.locator('.approval-session').innerText(), /^Session [0-9a-f]{8}$/);
    await armed(page);
    for (const [theme, language, label] of [
      ['dark', 'zh-CN', '允许'],
      ['light', 'en', 'Allow'],
    ]) {
      await board('PUT', '/api/settings', { theme, language });
      await button(page, label).waitFor();
      await until(() => page.evaluate('document.getAnimations().length === 0'), 'the page to be still');
      await screenshot(`dialog-connection-${theme}`, page);
      await assertAccessible(page);
    }
    await deny(page, { note: 'Use the fixtures.' });

    const { code, stderr } = await running;
    assert.notEqual(code, 0);
    assert.match(
      stderr,
      /Assent refused a connection to api\.example\.test:443\. The person denied this\. Use the fixtures\./,
    );
    const entry = (await audit()).find(({ permissionType }) => permissionType === 'NetworkAccess');
    assert.partialDeepStrictEqual(entry, {
      resource: 'api.example.test:443',
      result: 'Denied',
      runningCommand: line,
      sessionId,
    });
    await dialogHidden(desktop);
  });

  await t.test('three connections go on after one answer, which is remembered', async () => {
    const { packs } = await board('GET', '/api/policy');
    await board('PUT', '/api/policy', { packs: packs.filter((id) => id !== 'local-network') });
    const server = await hostServer(t, 'orders', { host: '127.0.0.26' });
    const line = `sh fetch.sh 127.0.0.26:${server.port}`;
    const running = run(line);
    const page = await dialogShowing(desktop, line);
    assert.equal(server.connections, 0);
    await allow(page, { remember: '1 hour' });
    assert.equal((await running).stdout, 'orders'.repeat(3));
    assert.equal((await run(line)).stdout, 'orders'.repeat(3));
    const entries = (await audit()).filter(({ runningCommand }) => runningCommand === line);
    assert.deepEqual(
      entries.map(({ reason }) => reason),
      ['remembered', 'answered'],
    );
  });

  await t.test("Assent's own port does not answer", async () => {
    writeFileSync(join(cwd, 'own-address'), `${desktop.url}/api/health`);
    const { stdout, stderr } = await run(`sh fetch.sh "$(cat own-address)"`);
    assert.doesNotMatch(stdout, /\{/);
    assert.match(stderr, new RegExp(`refused a connection to ${new URL(desktop.url).host}`));
  });
});
