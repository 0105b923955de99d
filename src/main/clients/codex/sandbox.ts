// Codex's own sandbox lets a command read the whole disk, so it does not count. A confined command is handed back inside
// the wrapper, and so runs in Assent's sandbox in place of Codex's.
import { dirname, join } from 'node:path';
import { z } from 'zod';
import { msg } from '../../../shared/messages/index.ts';
import type { GateRequest } from '../../../shared/request.ts';
import { repositoryAround } from '../../effects/machine.ts';
import { HookInput, permissionRequestReply, type HookAdapter, type HookContext, type Wrapper } from '../adapter.ts';
import type { ClientSandbox } from '../client.ts';
import { hasOtherHook, launching, lineOfWords, otherHookIn, settingsIn, wrappedCommand } from '../wrapper.ts';
import { CONFIG_FILE, HOOKS_FILE, hasStricterSandbox } from './config.ts';
import { beganWithRule, folderOfTurn, turnSettings } from './transcript.ts';
import { canHaveRule, meetsOwnRule, prefixOf } from './wrapper-rule.ts';

const ShellCall = HookInput.extend({
  hook_event_name: z.literal('PreToolUse'),
  tool_name: z.literal('Bash'),
  tool_target_is_remote: z.literal(false).nullish(),
  turn_id: z.string(),
  transcript_path: z.string(),
});
type ShellCall = z.infer<typeof ShellCall>;

/** The user's settings folder, and each one from Codex's working folder up to the top of its repository. */
function configFoldersOf(transcript_path: string, cwd: string, { machine }: HookContext): string[] {
  const top = repositoryAround(cwd, machine.disk) ?? cwd;
  const projects = [cwd];
  for (let each = cwd; each.length > top.length;) projects.push((each = dirname(each)));
  const folders = [/^(.*)\/sessions\//.exec(transcript_path)?.[1] ?? [], projects.map((root) => join(root, '.codex'))];
  return [...new Set(folders.flat())];
}

/** Codex keeps a command inside a profile that denies a path, and a profile of the person's may be stricter than Assent. */
const STRICTER_PROFILE = /"access":"(deny|none)"|"active_permission_profile":\{"id":"[^:]/;

/** Codex applies such a line itself, as a patch. The program of that name is not there in the sandbox. */
const PATCH_LINE = /^\s*(cd\s.*&&\s*)?apply_?patch\s*<</;

/** How Codex would come to start the wrapper, if it would. The hook's input does not say, but the transcript does. */
function wayToWrapper(call: ShellCall, wrapper: Wrapper, context: HookContext): 'unsandboxed' | 'by_rule' | undefined {
  const { transcript_path, turn_id, tool_input } = call;
  const settings = turnSettings(transcript_path) ?? '';
  // The call's own folder is the model's choice, and says nothing of which settings Codex has loaded.
  const cwd = folderOfTurn(settings);
  if (!cwd || !settings.includes(`"turn_id":${JSON.stringify(turn_id)}`)) return undefined;
  if (PATCH_LINE.test(String(tool_input.command))) return undefined;
  const folders = configFoldersOf(transcript_path, cwd, context);
  // Another hook could replace the wrapped command.
  if (folders.some((folder) => fileWithOtherHook(folder, context.files))) return undefined;
  const mode = /"sandbox_policy":\{"type":"([^"]+)"/.exec(settings)?.[1];
  if (mode === 'danger-full-access') return 'unsandboxed';
  if (mode !== 'workspace-write' || STRICTER_PROFILE.test(settings)) return undefined;
  const [program = ''] = wrapper.commandLine('', '');
  const hasRule = canHaveRule(program) && beganWithRule(transcript_path, prefixOf(program));
  return hasRule && !meetsOwnRule(String(tool_input.command), folders) ? 'by_rule' : undefined;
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
    if (hasStricterSandbox(files?.whole(config) ?? ''))
      return {
        cause: msg('confinement.client.stricterSandbox'),
        cure: msg('confinement.client.stricterSandbox.cure', { file: config }),
      };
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
    const way = wrapper && input && wayToWrapper(input, wrapper, context);
    if (!way) return hook(payload, context);

    let command: string | undefined;
    // Codex applies the rule only to a line that holds nothing else.
    const wrap = (ticket: string, original: string) =>
      way === 'by_rule'
        ? lineOfWords(wrapper.commandLine(ticket, original))
        : wrappedCommand(wrapper, ticket, original);
    const launched = launching(context, false, (original, ticket) => (command = ticket && wrap(ticket, original)));
    async function ask(request: GateRequest) {
      const [{ leavesSandbox, ...attempt }] = request.attempts;
      const plain: GateRequest = { ...request, attempts: [attempt] };
      // Only a command that Assent does not confine runs in Codex's sandbox, so only it can ask to leave that.
      const leaves = way === 'by_rule' && leavesSandbox && !(await launched.evaluate(plain)).confinement?.isConfined;
      const decision = await launched.ask(leaves ? request : plain);
      if (command) firstAnswers.keep(['wrapped', command], { decision });
      return decision;
    }
    // An answer for a confined command must not cover a later prompt to run the same text outside.
    const keep: typeof firstAnswers.keep = (...kept) => void (command ?? firstAnswers.keep(...kept));
    const reply = await hook(payload, { ...launched, ask, firstAnswers: { ...firstAnswers, keep } });
    if (command === undefined) return reply;
    return {
      hookSpecificOutput: { hookEventName: 'PreToolUse', permissionDecision: 'allow', updatedInput: { command } },
    };
  };
