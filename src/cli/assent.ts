#!/usr/bin/env node
// Check the Node version before importing anything that an old Node cannot load.
import { spawn } from 'node:child_process';
import { existsSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

// better-sqlite3 needs Node-API 10, and crashes the process without it.
const OLDEST_NODE_API = 10;
const checkoutNode = fileURLToPath(new URL('../../.tools/node/bin/node', import.meta.url));

/** A checkout's set-up fetches a newer Node where the system's is too old. */
function continueInCheckoutNode() {
  const child = spawn(checkoutNode, process.argv.slice(1), {
    stdio: ['inherit', 'inherit', 'inherit', 'ipc'],
    env: { ...process.env, ASSENT_RELAUNCHED: '1' },
  });
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const) process.on(signal, () => child.kill(signal));
  child.on('exit', (code) => process.exit(code ?? 1));
}

if (Number(process.versions.napi) >= OLDEST_NODE_API) {
  // Left set, it would turn every Electron app that `assent run` or an MCP server starts into Node.
  delete process.env.ELECTRON_RUN_AS_NODE;
  if (process.env.ASSENT_RELAUNCHED) {
    delete process.env.ASSENT_RELAUNCHED;
    // The channel closes when the launcher dies, even by SIGKILL.
    process.on('disconnect', () => process.kill(process.pid, 'SIGTERM')).channel?.unref();
  }
  void import('./program.ts').then(({ runProgram }) => runProgram(process.argv));
} else if (existsSync(checkoutNode)) {
  continueInCheckoutNode();
} else {
  console.error(
    `Assent needs Node 22 (from 22.14) or Node 24 or newer, and this is ${process.version}. Install a newer Node and try again.`,
  );
  process.exitCode = 1;
}
