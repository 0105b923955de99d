import { bubblewrapArguments } from './bubblewrap.ts';
import type { Launcher } from './launcher.ts';
import { systemProgram } from './network/system-program.ts';
import { testBubblewrap } from './self-test.ts';

/** `folder` is where the self-test may make its files. */
export const linuxLauncher = (folder: string): Launcher => ({
  selfTest: () => testBubblewrap(folder),
  argv: (layout, command, options) => [
    ...(options.network?.enter ?? []),
    systemProgram('bwrap'),
    ...bubblewrapArguments(layout, options),
    '--',
    ...command,
  ],
});
