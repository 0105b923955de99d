import { bubblewrapArguments } from './bubblewrap.ts';
import type { Launcher } from './launcher.ts';
import { entering, type Namespaces } from './network/namespace.ts';
import { systemProgram } from './network/system-program.ts';
import { testBubblewrap } from './self-test.ts';
import { Views, type View } from './views.ts';
import { ARGS_FD } from './wrapper.ts';

const enteringFor = (session: Namespaces, view?: View) =>
  view
    ? entering({ ...session, hasMounts: false }, '--net', `--mount=/proc/${view.pid}/ns/mnt`)
    : entering(session, '--net');

/** `folder` is where the self-test may make its files. */
export function linuxLauncher(folder: string): Launcher {
  const views = new Views();
  return {
    selfTest: () => testBubblewrap(folder),
    async launch(layout, command, options) {
      const { network, isSwappable } = options;
      const session = network?.namespaces;
      const view = session && isSwappable && (await views.viewOf(layout, session, isSwappable));
      const args = bubblewrapArguments(layout, options, view?.id);
      const before = [...(session ? enteringFor(session, view) : []), systemProgram('bwrap')];
      const argv = [...before, ...args, '--', ...command];
      if (!view) return { argv };
      // Without its arguments bubblewrap has an empty root, where no command can start.
      return { argv, waiting: { argv: [...before, '--args', String(ARGS_FD), '--'], args, isCurrent: view.isOpen } };
    },
  };
}
