// The shell code with which the wrapper starts a sandbox.
import { quoteWord, quoteWords } from '../../shared/quoting.ts';
import { pnpmStoreVariable } from './caches.ts';
import type { Environment } from './environment.ts';
import type { Layout } from './layout.ts';

/** Removes the `withheld` variables, and adds the network's and the sandbox's own. */
export function variableLines(layout: Layout, environment: Environment, withheld: string[], network?: object) {
  const added = {
    ...network,
    ...pnpmStoreVariable(layout, environment),
    ASSENT_CONFINED: '1',
    // Root has no capabilities inside, and tar would fail at giving files their recorded owners.
    ...(process.getuid?.() === 0 && { TAR_OPTIONS: `--no-same-owner ${environment.TAR_OPTIONS ?? ''}` }),
  };
  const assignments = Object.entries(added).map(([name, value]) => `${name}=${quoteWord(value)}`);
  return [`unset -v ${quoteWords(withheld)}`, `export ${assignments.join(' ')}`];
}

export const argvLine = (argv: string[]) => `_confined=(${quoteWords(argv)})`;
