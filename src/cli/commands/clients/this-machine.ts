import { homedir } from 'node:os';
import { createInterface } from 'node:readline/promises';
import { hostOf } from '../../../main/network/addresses.ts';
import { isThisMachine } from '../../../main/chain/self-protection.ts';
import type { Host } from '../../../main/clients/connection/host.ts';
import { localMachine, realPath } from '../../../main/effects/machine.ts';
import { APP_ROOT, programPlaces } from '../../../main/gate/installation.ts';
import { dataFolder } from '../../../main/store/data-folder.ts';
import type { AgentMachine } from '../../../shared/agent.ts';
import { invalid } from '../../../shared/errors.ts';

export const thisHost = (): Host => ({
  home: homedir(),
  env: process.env,
  dataFolder: dataFolder().path,
  appRoot: APP_ROOT,
});

/** As a gate on another machine is told of this one. That gate cannot follow links here, so they are followed now. */
export function describeThisMachine(): AgentMachine {
  const { home, disk } = localMachine();
  const real = (path: string) => realPath(path, disk);
  return { home, dataFolder: real(dataFolder().path), programFolders: programPlaces().map(real) };
}

export const isGateElsewhere = (url = process.env.ASSENT_URL) => Boolean(url) && !isThisMachine(hostOf(url ?? ''));

/** The gate edits the settings on its own machine, which are not the ones that the person means. */
export function assertGateIsHere() {
  if (isGateElsewhere())
    throw invalid('ASSENT_URL names another machine, and this command is for a gate on this one. Unset it.');
}

/** No, where nobody is at a terminal to say. */
export async function agrees(question: string): Promise<boolean> {
  if (!process.stdin.isTTY) return false;
  const terminal = createInterface({ input: process.stdin, output: process.stderr });
  const answer = await terminal.question(`${question} [Y/n] `).finally(() => terminal.close());
  return /^(y(es)?)?$/i.test(answer.trim());
}

export const TRUST_QUESTION = "Codex skips a hook until you trust it. Record Assent's hook as trusted in Codex?";
