import { readFileSync, realpathSync } from 'node:fs';
import type { Launcher } from '../launcher.ts';
import type { Entry, Layout } from '../layout.ts';
import { CACHE_FOLDERS } from '../system-paths.ts';
import { SANDBOX_EXEC, seatbeltProfile } from './seatbelt.ts';
import { testSeatbelt } from './self-test.ts';

/** Paths in the home folder, and the variables that tell a program to use another. */
const MOVED_BY = [
  ...CACHE_FOLDERS,
  { path: '.gitconfig', variable: 'GIT_CONFIG_GLOBAL' },
  { path: '.npmrc', variable: 'npm_config_userconfig' },
  { path: '.config/pip/pip.conf', variable: 'PIP_CONFIG_FILE' },
  { path: 'go/pkg', variable: 'GOMODCACHE' },
  { path: 'Library/Caches', variable: 'GOCACHE' },
];

const hasStandIn = (entry: Entry): entry is Entry & { source: string } => entry.source?.startsWith('/') === true;

/** macOS cannot show a copy at a file's path, so a settings file that needed no change is opened itself. */
function openUnchangedSettings(layout: Layout): void {
  for (const { path, source, access, isFolder } of layout.entries.filter(hasStandIn)) {
    if (isFolder || access !== 'read' || !isSameText(path, source)) continue;
    for (const each of [path, realpathSync(path)]) layout.set({ path: each, access, isFolder });
  }
}

function isSameText(path: string, copy: string): boolean {
  try {
    return readFileSync(path).equals(readFileSync(copy));
  } catch {
    // A stand-in for a file that does not exist.
    return false;
  }
}

const standInVariables = (layout: Layout) =>
  layout.entries
    .filter(hasStandIn)
    .flatMap(({ path, source }) =>
      MOVED_BY.flatMap((moved) =>
        moved.variable && path.endsWith(`/${moved.path}`) ? `${moved.variable}=${source}` : [],
      ),
    );

/** `folder` is where the self-test may make its files. */
export const macosLauncher = (folder: string): Launcher => ({
  selfTest: () => testSeatbelt(folder, SANDBOX_EXEC),
  async launch(layout, command, { roots = [], network }) {
    openUnchangedSettings(layout);
    const profile = seatbeltProfile({
      layout,
      roots,
      network: network && { proxyPorts: Object.values(network.proxyPorts), loopback: await network.loopbackAccess() },
    });
    return { argv: [SANDBOX_EXEC, '-p', profile, '/usr/bin/env', ...standInVariables(layout), ...command] };
  },
});
