import { parentPort } from 'node:worker_threads';
import releaseSync from '@jitl/quickjs-wasmfile-release-sync';
import { newQuickJSWASMModuleFromVariant, newVariant, type QuickJSSyncVariant } from 'quickjs-emscripten-core';
import { SCRIPT_MEMORY_MB, type ScriptJob, type ScriptReply } from './script-job.ts';

declare const WebAssembly: { Memory: new (size: { initial: number; maximum: number }) => never };

const PAGES_PER_MB = 16;
const wasmMemory = new WebAssembly.Memory({ initial: 16 * PAGES_PER_MB, maximum: SCRIPT_MEMORY_MB * PAGES_PER_MB });
const quickJs = await newQuickJSWASMModuleFromVariant(
  newVariant(releaseSync as unknown as QuickJSSyncVariant, { wasmMemory }),
);

// Report other values by their type, so that a promise or an object is never taken for a verdict.
const CALL = `(requests) => JSON.stringify(JSON.parse(requests).map((request) => {
  const verdict = decide(request);
  return verdict === undefined || verdict === null ? null : typeof verdict === 'string' ? verdict : { type: typeof verdict };
}))`;

const NO_DECIDE = 'no decide';

function describe(thrown: unknown): string {
  const { name, message, stack } = Object(thrown) as Partial<Error>;
  const line = /policy\.js:(\d+)/.exec(stack ?? '')?.[1];
  return `${message === undefined ? JSON.stringify(thrown) : `${name}: ${message}`}${line ? ` (line ${line})` : ''}`;
}

/** Each job gets a new context, so that nothing carries over from one request to the next. */
function run({ source, requests }: ScriptJob): ScriptReply {
  const context = quickJs.newContext();
  context.runtime.setMaxStackSize(256 * 1024);
  try {
    let output = '';
    const call = `typeof decide === 'function' ? (${CALL})(${JSON.stringify(JSON.stringify(requests))}) : '${NO_DECIDE}'`;
    for (const [code, name] of [
      [source, 'policy.js'],
      [call, 'call.js'],
    ] as const) {
      const result = context.evalCode(code, name, { type: 'global' });
      if (result.error) return { error: describe(result.error.consume((handle): unknown => context.dump(handle))) };
      output = result.value.consume((handle) => (code === call ? context.getString(handle) : ''));
    }
    return output === NO_DECIDE ? { lacksDecide: true } : { verdicts: JSON.parse(output) as unknown[] };
  } finally {
    context.dispose();
  }
}

parentPort?.on('message', (job: ScriptJob) => parentPort?.postMessage(run(job)));
parentPort?.postMessage('ready');
