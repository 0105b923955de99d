import { openGate, type GateOptions } from '../gate/gate.ts';
import { issueKey } from '../identity/keys.ts';
import { listKeys } from '../store/keys.ts';
import { createApp } from './app.ts';
import { listenOnPort, listenOnSocket } from './listen.ts';

/** The gate without a window. */
export async function serve({ port, ...options }: GateOptions & { port?: number }) {
  const gate = openGate(options);
  try {
    const app = createApp(gate);
    const url = await listenOnPort(gate, app, port);
    await listenOnSocket(gate, app);
    const { userId, isNew } = gate.founding;
    // Not `isNew` alone: a first start that found its port in use has shown no key.
    const isUnused =
      isNew || (listKeys(gate.store, { userId }).length === 0 && !gate.store.get('SELECT 1 FROM audit LIMIT 1'));
    const boardKey = isUnused ? issueKey(gate.store, { userId }, 'First key').key : undefined;
    return { gate, url, consoleUrl: gate.signInLinks.issue(url, userId), boardKey };
  } catch (error) {
    await gate.close();
    throw error;
  }
}
