import { extname } from 'node:path';
import { setFlagsFromString } from 'node:v8';

// From source, every worker strips types with WebAssembly, whose code Node 24 can free twice (nodejs/node#64500).
if (extname(import.meta.url) === '.ts') setFlagsFromString('--no-wasm-code-gc');

/** The address of a `*-worker` module beside the caller: TypeScript in the source tree, JavaScript once built. */
export const workerBeside = (callerUrl: string, name: `${string}-worker`) =>
  new URL(`./${name}${extname(callerUrl)}`, callerUrl);
