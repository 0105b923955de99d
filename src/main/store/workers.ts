import { extname } from 'node:path';

/** The address of a `*-worker` module beside the caller: TypeScript in the source tree, JavaScript once built. */
export const workerBeside = (callerUrl: string, name: `${string}-worker`) =>
  new URL(`./${name}${extname(callerUrl)}`, callerUrl);
