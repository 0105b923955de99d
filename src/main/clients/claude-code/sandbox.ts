// Claude Code starts every command through the program that CLAUDE_CODE_SHELL_PREFIX names. Rewriting the command
// instead would keep the user's own deny rules from matching, and lose `cd` and the shell's functions.
import { join } from 'node:path';
import { msg } from '../../../shared/messages/index.ts';
import { parentOf } from '../../../shared/paths.ts';
import type { GateRequest } from '../../../shared/request.ts';
import type { Environment } from '../../sandbox/environment.ts';
import type { Script } from '../../sandbox/tickets.ts';
import { HookInput, type HookAdapter, type HookContext } from '../adapter.ts';
import type { ClientSandbox } from '../client.ts';
import { launching, ownSandboxIn, settingsIn } from '../wrapper.ts';
import { isWrapper, PREFIX, stateFile } from './shell-prefix.ts';

const WORD = String.raw`(?:'[^']*'|"'"|[^\s'"\\&;|<>]|\\.)+`;
const SNAPSHOT = new RegExp(String.raw`^source (${WORD}) `);
const CWD_NOTE = new RegExp(String.raw` && pwd -P >\| (${WORD})$`);
const COMMAND = new RegExp(String.raw`(?:^|&& )eval (${WORD})(?: \\?< /dev/null)?$`, 's');

const unquoted = (word: string) => word.replace(/'([^']*)'|"(')"|\\(.)/gs, '$1$2$3');

/** Claude Code loads its snapshot of the user's shell, evaluates the command, and notes where that ended up. */
function readScript(script: string, environment: Environment): Script {
  const note = CWD_NOTE.exec(script);
  const [, command] = COMMAND.exec(script.slice(0, note?.index)) ?? [];
  const [, snapshot] = SNAPSHOT.exec(script) ?? [];
  const isSnapshot = snapshot && command && /\/shell-snapshots\/[^/]+\.sh$/.test(unquoted(snapshot));
  return {
    command: command === undefined ? script : unquoted(command),
    // The snapshot's `rg` and `grep` are Claude Code's own program.
    reads: [isSnapshot ? unquoted(snapshot) : [], environment.CLAUDE_CODE_EXECPATH ?? []].flat(),
    writes: note?.[1] && command ? unquoted(note[1]) : undefined,
  };
}

/** Inside Claude Code's own sandbox the wrapper cannot reach Assent. */
function hasOwnSandbox(cwd: string | undefined, transcript: unknown, { files, machine }: HookContext): boolean {
  const configFolder = /^(.*)\/projects\/[^/]+\/[^/]+$/.exec(String(transcript))?.[1] ?? join(machine.home, '.claude');
  const folders = [];
  for (let folder = cwd ?? '/'; parentOf(folder) !== folder && folder !== machine.home; folder = parentOf(folder))
    folders.push(join(folder, '.claude'));
  const enabled = [...folders, configFolder]
    .flatMap((folder) => [join(folder, 'settings.local.json'), join(folder, 'settings.json')])
    .map((file) => settingsIn(files?.whole(file)).sandbox?.enabled)
    .find((value) => value !== undefined);
  return enabled === true;
}

export const CLAUDE_SANDBOX: ClientSandbox = {
  shellTool: 'Bash',
  obstacle(folder, { files, machine }) {
    const file = join(folder, 'settings.json');
    const enabledIn = (each: string) => settingsIn(files?.whole(each)).sandbox?.enabled;
    const deciding = [join(folder, 'settings.local.json'), file].find((each) => enabledIn(each) !== undefined);
    if (deciding && enabledIn(deciding) === true) return ownSandboxIn(deciding, 'sandbox.enabled = false');
    const prefixIn = (each: string) => settingsIn(files?.whole(each)).env?.[PREFIX];
    if (isWrapper(prefixIn(file) ?? prefixIn(stateFile(folder, machine)))) return undefined;
    const cause = msg('confinement.client.otherPrefix', { name: PREFIX });
    return { cause, cure: msg('confinement.client.otherPrefix.cure', { file }) };
  },
};

export const withSandbox =
  (hook: HookAdapter): HookAdapter =>
  (payload, context) => {
    const { wrapper } = context;
    if (!wrapper) return hook(payload, context);
    const expect = (command: string, ticket?: string) =>
      wrapper.expect({ session: wrapper.session, command, ticket, readScript });
    const input = HookInput.loose().safeParse(payload).data;
    const isMonitor = input?.tool_name === 'Monitor' && !input.tool_input.ws;
    const isShell = input?.tool_name === 'Bash' || isMonitor;
    if (isShell && !hasOwnSandbox(input.cwd, input.transcript_path, context))
      return hook(payload, launching(context, isMonitor || input.tool_input.run_in_background, expect));

    // A skill's commands cannot be given a ticket each, so they run outside. They reach the wrapper all the same.
    const commandsOf = ({ attempts }: GateRequest) =>
      attempts.filter(({ permissionType }) => permissionType === 'CommandLine');
    const marked = (request: GateRequest) =>
      isShell || commandsOf(request).length === 0 ? request : { ...request, skipsSandbox: true };
    const ask: HookContext['ask'] = async (request) => {
      const decision = await context.ask(marked(request));
      if (decision.result === 'Allowed') for (const { resource } of commandsOf(request)) expect(resource);
      return decision;
    };
    return hook(payload, { ...context, ask, evaluate: (request) => context.evaluate(marked(request)) });
  };
