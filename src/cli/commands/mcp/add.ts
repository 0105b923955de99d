import { realpathSync } from 'node:fs';
import { resolve } from 'node:path';
import { ownAppImage } from '../../../main/startup/installation.ts';
import { dataFolder } from '../../../main/store/data-folder.ts';
import { API } from '../../../shared/api/index.ts';
import { quoteWords } from '../../../shared/quoting.ts';
import { board } from '../../board.ts';
import { print } from '../../output.ts';
import { isNotRunning } from '../../transport.ts';
import { describeThisMachine, isGateElsewhere } from '../clients/this-machine.ts';
import { fetchToken, isUnauthorized } from './gate-link.ts';
import { storedKey, storeKey } from './gateway-keys.ts';

async function needsKey(server: string): Promise<boolean> {
  const key = storedKey(server);
  if (!key) return true;
  try {
    await fetchToken(key);
    return false;
  } catch (error) {
    if (isUnauthorized(error) || isNotRunning(error)) return isUnauthorized(error);
    throw error;
  }
}

/** By full paths, since a desktop client does not have the shell's `PATH`, and many pass on little environment. */
function launchOf(server: string, command: string[]) {
  const { ASSENT_HOME, ASSENT_URL, ASSENT_CA } = process.env;
  const env = {
    ...(ASSENT_HOME && { ASSENT_HOME: dataFolder().path }),
    ...(ASSENT_URL && { ASSENT_URL }),
    ...(ASSENT_CA && { ASSENT_CA: resolve(ASSENT_CA) }),
  };
  const args = ['mcp', 'wrap', '--name', server, '--', ...command];
  const appImage = ownAppImage();
  if (appImage) return { command: appImage, args, env };
  return {
    command: process.execPath,
    args: [realpathSync(process.argv[1] ?? ''), ...args],
    env: { ...env, ...(process.versions.electron && { ELECTRON_RUN_AS_NODE: '1' }) },
  };
}

/** Gives a server's gateway an agent and a key of its own, and prints how a client starts it. */
export async function add(server: string, command: string[], options: { json?: boolean }) {
  if (await needsKey(server)) {
    const machine = isGateElsewhere() ? describeThisMachine() : undefined;
    const { key } = await board(API.agents.add, { body: { name: `${server} (MCP)`, isCurator: true, machine } });
    storeKey(server, key);
  }
  const launch = launchOf(server, command.length > 0 ? command : ['SERVER', 'ARGUMENTS']);
  print(options, { mcpServers: { [server]: launch } }, (configuration) => {
    const env = Object.entries(launch.env).flatMap(([name, value]) => ['--env', `${name}=${value}`]);
    const words = quoteWords([server, ...env, '--', launch.command, ...launch.args]);
    console.log(
      `"${server}" has its key. Put this in your client's MCP settings, in place of the server's own entry:\n`,
    );
    console.log(JSON.stringify(configuration, null, 2));
    console.log(`\nOr run one of these:\n\n  claude mcp add ${words}\n  codex mcp add ${words}`);
  });
}
