import { AssentError, messageOf } from '../../shared/errors.ts';
import type { Desktop } from './context.ts';
import type { Problems } from './problems.ts';

/** Listens on the port in the settings, and moves when that changes. The old port stays open until a new one is. */
export async function followPort(desktop: Desktop, problems: Problems, override?: number) {
  let setting = desktop.settings.port;
  let wanted = override ?? setting;
  let moves = Promise.resolve();

  async function move() {
    const port = wanted;
    try {
      // The window must open whatever has become of the network or the certificate.
      await desktop.gate.network.moveTo(port, undefined, true);
      const { problem } = desktop.gate.network.status();
      if (problem) problems.report('port', () => problem);
      else problems.clear('port');
    } catch (error) {
      const isTaken = error instanceof AssentError && error.code === 'conflict';
      problems.report('port', (words) => (isTaken ? words.portInUse(port) : words.portFailed(port, messageOf(error))));
    }
  }

  desktop.gate.onClose(() => moves);
  desktop.followSettings(({ port }) => {
    if (port !== setting) wanted = setting = port;
    moves = moves.then(move);
  });
  await moves;
}
