import assert from 'node:assert/strict';
import { once } from 'node:events';
import { test } from 'node:test';
import { WebSocket } from 'ws';
import { startGate } from '../../support/gate.ts';

test('a listener that never reads is dropped, and the others miss nothing', async (t) => {
  const { url, boardKey, gate } = await startGate(t);
  async function listen() {
    const socket = new WebSocket(`${url.replace('http', 'ws')}/api/events`, ['assent', boardKey]);
    t.after(() => socket.terminate());
    await once(socket, 'open');
    return socket;
  }
  const [stuck, reading] = [await listen(), await listen()];
  stuck.pause();
  // Large events fill the system's own buffers sooner.
  const [event, count] = [{ topic: 'audit', padding: 'x'.repeat(100_000) }, 400];
  for (let sent = 0; sent < count; sent++) {
    gate.events.publish(event);
    await once(reading, 'message');
  }

  let received = 0;
  const outcome = Promise.withResolvers();
  stuck.on('message', () => ++received === count && outcome.resolve('kept')).on('close', outcome.resolve);
  stuck.resume();
  assert.equal(await outcome.promise, 1006);
  assert.equal(reading.readyState, WebSocket.OPEN);
});
