// Codex's own sandbox lets a command read the whole disk, so it does not count, and ours cannot start inside it.
// Where Codex's is off, a confined command is handed back inside the wrapper.
import { join } from 'node:path';
import { z } from 'zod';
import type { GateRequest } from '../../../shared/request.ts';
import { repositoryAround } from '../../effects/machine.ts';
import { HookInput, permissionRequestReply, type HookAdapter, type HookContext } from '../adapter.ts';
import type { ClientSandbox } from '../client.ts';
import { hasOtherHook, launching, otherHookIn, ownSandboxIn, settingsIn, wrappedCommand } from '../wrapper.ts';
import { CONFIG_FILE, HOOKS_FILE, sandboxModeIn } from './config.ts';
import { turnSettings } from './transcript.ts';

const ShellCall = HookInput.extend({
  hook_event_name: z.literal('PreToolUse'),
  tool_name: z.literal('Bash'),
  tool_target_is_remote: z.literal(false).nullish(),
  turn_id: z.string(),
  transcript_path: z.string(),
});

/** The hook's input does not say, but the transcript records it for each turn. */
function isOwnSandboxOff({ transcript_path, turn_id }: z.infer<typeof ShellCall>): boolean {
  const settings = turnSettings(transcript_path) ?? '';
  return (
    settings.includes(`"turn_id":${JSON.stringify(turn_id)}`) &&
    settings.includes('"sandbox_policy":{"type":"danger-full-access"')
  );
}

/** Another hook could replace the wrapped command. */
function hasOtherHooks({ transcript_path, cwd }: z.infer<typeof ShellCall>, { files, machine }: HookContext): boolean {
  const projects = cwd ? [cwd, repositoryAround(cwd, machine.disk) ?? cwd] : [];
  const folders = [/^(.*)\/sessions\//.exec(transcript_path)?.[1] ?? [], projects.map((root) => join(root, '.codex'))];
  return [...new Set(folders.flat())].some((folder) => fileWithOtherHook(folder, files));
}

function fileWithOtherHook(folder: string, files: HookContext['files']): string | undefined {
  const [hooks, config] = [join(folder, HOOKS_FILE), join(folder, CONFIG_FILE)];
  if (hasOtherHook(settingsIn(files?.whole(hooks)).hooks?.PreToolUse, 'Bash')) return hooks;
  return /^[^#\n]*\bPreToolUse\b/m.test(files?.whole(config) ?? '') ? config : undefined;
}

export const CODEX_SANDBOX: ClientSandbox = {
  shellTool: 'Bash',
  obstacle(folder, { files }) {
    const config = join(folder, CONFIG_FILE);
    if (sandboxModeIn(files?.whole(config) ?? '') !== 'danger-full-access')
      return ownSandboxIn(config, 'sandbox_mode = "danger-full-access"');
    const other = fileWithOtherHook(folder, files);
    return other ? otherHookIn(other) : undefined;
  },
};

/** Codex may prompt for the wrapped command, which is the call that was just decided. */
const Prompt = HookInput.extend({ hook_event_name: z.literal('PermissionRequest'), tool_name: z.literal('Bash') });

export const withSandbox =
  (hook: HookAdapter): HookAdapter =>
  async (payload, context) => {
    const { wrapper, firstAnswers } = context;
    const prompt = Prompt.safeParse(payload).data;
    const first = prompt && firstAnswers.take(['wrapped', prompt.tool_input.command]);
    if (first) return permissionRequestReply(first.decision);

    const input = ShellCall.safeParse(payload).data;
    if (!wrapper || !input || !isOwnSandboxOff(input) || hasOtherHooks(input, context)) return hook(payload, context);

    let command: string | undefined;
    const launched = launching(
      context,
      false,
      (original, ticket) => (command = ticket && wrappedCommand(wrapper, ticket, original)),
    );
    async function ask({ attempts: [attempt], ...request }: GateRequest) {
      // Codex's own sandbox is off, so the question need not mention leaving it.
      const decision = await launched.ask({ ...request, attempts: [{ ...attempt, leavesSandbox: undefined }] });
      if (command) firstAnswers.keep(['wrapped', command], { decision });
      return decision;
    }
    const reply = await hook(payload, { ...launched, ask });
    if (command === undefined) return reply;
    return {
      hookSpecificOutput: { hookEventName: 'PreToolUse', permissionDecision: 'allow', updatedInput: { command } },
    };
  };
