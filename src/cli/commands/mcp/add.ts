import { realpathSync } from 'node:fs';
import { resolve } from 'node:path';
import { decodeJwt } from 'jose';
import { ofEveryClient } from '../../../main/clients/profiles.ts';
import { ownAppImage } from '../../../main/startup/installation.ts';
import { dataFolder } from '../../../main/store/data-folder.ts';
import { API } from '../../../shared/api/index.ts';
import { quoteWords } from '../../../shared/quoting.ts';
import type { ConfinedProgram } from '../../../shared/sandbox.ts';
import { board } from '../../board.ts';
import { print } from '../../output.ts';
import { isNotRunning } from '../../transport.ts';
import { describeThisMachine, isGateElsewhere } from '../clients/this-machine.ts';
import { confineArguments } from '../confine-options.ts';
import { fetchToken, isUnauthorized } from './gate-link.ts';
import { storedKey, storeKey } from './gateway-keys.ts';

const agentName = (server: string) => `${server} (MCP)`;

/** The id of the agent whose key is stored, or its name while the gate is stopped. Undefined if it needs a new key. */
async function agentOf(server: string): Promise<string | undefined> {
  const key = storedKey(server);
  if (!key) return undefined;
  try {
    return decodeJwt((await fetchToken(key)).token).sub;
  } catch (error) {
    if (isNotRunning(error)) return agentName(server);
    if (isUnauthorized(error)) return undefined;
    throw error;
  }
}

/** Uses full paths, since a desktop client does not have the shell's `PATH`. */
function launchOf(server: string, command: string[], options: string[]) {
  const { ASSENT_HOME, ASSENT_URL, ASSENT_CA } = process.env;
  const env = {
    ...(ASSENT_HOME && { ASSENT_HOME: dataFolder().path }),
    ...(ASSENT_URL && { ASSENT_URL }),
    ...(ASSENT_CA && { ASSENT_CA: resolve(ASSENT_CA) }),
  };
  const args = ['mcp', 'wrap', '--name', server, ...options, '--', ...command];
  const appImage = ownAppImage();
  if (appImage) return { command: appImage, args, env };
  return {
    command: process.execPath,
    args: [realpathSync(process.argv[1] ?? ''), ...args],
    env: { ...env, ...(process.versions.electron && { ELECTRON_RUN_AS_NODE: '1' }) },
  };
}

/** Gives a server's gateway an agent and a key of its own, and prints how a client starts it. */
export async function add(server: string, command: string[], options: { json?: boolean }, program?: ConfinedProgram) {
  const agent = await agentOf(server);
  if (program) {
    const { key } = await board(API.sandbox.addServer, { body: { server, agent, program } });
    if (key) storeKey(server, key);
  } else if (!agent) {
    const machine = isGateElsewhere() ? describeThisMachine() : undefined;
    const { key } = await board(API.agents.add, { body: { name: agentName(server), isCurator: true, machine } });
    storeKey(server, key);
  }
  const launch = launchOf(
    server,
    command.length > 0 ? command : ['SERVER', 'ARGUMENTS'],
    program ? confineArguments(program) : [],
  );
  print(options, { mcpServers: { [server]: launch } }, (configuration) => {
    const env = Object.entries(launch.env).flatMap(([name, value]) => ['--env', `${name}=${value}`]);
    const words = quoteWords([server, ...env, '--', launch.command, ...launch.args]);
    console.log(
      `"${server}" has its key. Put this in your client's MCP settings, in place of the server's own entry:\n`,
    );
    console.log(JSON.stringify(configuration, null, 2));
    console.log('\nOr run one of these:\n');
    for (const adds of ofEveryClient('mcpAddCommand')) console.log(`  ${adds} ${words}`);
  });
}
