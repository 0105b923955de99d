import { AssentError, messageOf } from '../../shared/errors.ts';
import { listenOnPort } from '../api/listen.ts';
import type { Desktop } from './context.ts';
import type { Problems } from './problems.ts';

type Release = () => unknown;

/** Opens a port that can be closed before the gate is. */
async function openPort({ gate, routes }: Desktop, port: number): Promise<Release> {
  const releases: Release[] = [];
  const url = await listenOnPort({ ...gate, onClose: (release) => void releases.push(release) }, routes, port);
  gate.url = url;
  return async () => {
    for (const release of releases.reverse()) await release();
    gate.own.ports.splice(gate.own.ports.indexOf(Number(new URL(url).port || 80)), 1);
  };
}

/** Listens on the port in the settings, and moves when that changes. The old port stays open until a new one is. */
export async function followPort(desktop: Desktop, problems: Problems, override?: number) {
  let setting = desktop.settings.port;
  let wanted = override ?? setting;
  let open: { port: number; close: Release } | undefined;
  let moves = Promise.resolve();

  async function move() {
    const [port, before] = [wanted, open];
    try {
      if (port !== before?.port && desktop.gate.url !== `http://127.0.0.1:${port}`) {
        open = { port, close: await openPort(desktop, port) };
        await before?.close();
      }
      problems.clear('port');
    } catch (error) {
      const isTaken = error instanceof AssentError && error.code === 'conflict';
      problems.report('port', (words) => (isTaken ? words.portInUse(port) : words.portFailed(port, messageOf(error))));
    }
  }

  desktop.gate.onClose(() => moves.then(() => open?.close()));
  desktop.followSettings(({ port }) => {
    if (port !== setting) wanted = setting = port;
    moves = moves.then(move);
  });
  await moves;
}
