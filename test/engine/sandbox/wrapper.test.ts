import assert from 'node:assert/strict';
import { test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { sandboxFolder, WrapperChannel, wrapperPath, writeWrapper } from '../../../src/main/sandbox/wrapper.ts';
import { finished } from '../../support/confined.ts';
import { ROOT, scratchFolder } from '../../support/gate.ts';

test('the wrapper gets a reply that arrives just as one wait for it ends', { timeout: 30_000 }, async (t) => {
  const data = scratchFolder();
  writeWrapper(data, ROOT);
  const channel = new WrapperChannel(sandboxFolder(data), async (_id, call) => {
    const { pid } = call.request();
    // A busy machine delays a process in the same way.
    await sleep(300);
    process.kill(pid, 'SIGSTOP');
    await sleep(50);
    call.answer('reply', ['exit 7']);
    await sleep(1100);
    process.kill(pid, 'SIGCONT');
  });
  t.after(() => channel.close());
  const { code } = await finished([wrapperPath(data), '--ticket', 'made-up', 'true'], { env: {} });
  assert.equal(code, 7);
});

test('the wrapper stops waiting once another gate has taken over', { timeout: 30_000 }, async (t) => {
  const data = scratchFolder();
  writeWrapper(data, ROOT);
  const first = new WrapperChannel(sandboxFolder(data), () => {
    first.close();
    const second = new WrapperChannel(sandboxFolder(data), () => {});
    t.after(() => second.close());
  });
  const { code, stderr } = await finished([wrapperPath(data), '--ticket', 'made-up', 'true'], { env: {} });
  assert.deepEqual([code, /not running/.test(stderr)], [126, true]);
});
