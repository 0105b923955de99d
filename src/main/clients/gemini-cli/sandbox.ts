// Gemini CLI runs the command that a hook gives it, so a confined one is handed back inside the wrapper.
import { join } from 'node:path';
import { HookInput, type HookAdapter, type HookContext } from '../adapter.ts';
import type { ClientSandbox } from '../client.ts';
import { hasOtherHook, launching, otherHookIn, ownSandboxIn, settingsIn, wrappedCommand } from '../wrapper.ts';

const SHELL_TOOL = 'run_shell_command';

/**
 * Another hook could replace the wrapped command, and inside Gemini CLI's own sandbox the wrapper cannot reach Assent.
 */
function obstacleIn(folder: string, { files, machine }: Pick<HookContext, 'files' | 'machine'>, cwd?: string) {
  const extensions = join(folder, 'extensions');
  return [
    join(folder, 'settings.json'),
    ...(cwd ? [join(cwd, '.gemini/settings.json')] : []),
    ...machine.disk.list(extensions).map(({ name }) => join(extensions, name, 'hooks/hooks.json')),
  ].flatMap((file) => {
    const { hooks, security } = settingsIn(files?.whole(file));
    if (hasOtherHook(hooks?.BeforeTool, SHELL_TOOL)) return otherHookIn(file);
    return security?.toolSandboxing === true ? ownSandboxIn(file, 'security.toolSandboxing = false') : [];
  })[0];
}

export const GEMINI_SANDBOX: ClientSandbox = { shellTool: SHELL_TOOL, obstacle: obstacleIn };

function mayRunAnotherWay(cwd: string | undefined, transcript: unknown, context: HookContext): boolean {
  const folder = /^(.*\/\.gemini)\/tmp\//.exec(String(transcript))?.[1] ?? join(context.machine.home, '.gemini');
  return obstacleIn(folder, context, cwd) !== undefined;
}

export const withSandbox =
  (hook: HookAdapter): HookAdapter =>
  async (payload, context) => {
    const { wrapper } = context;
    const input = HookInput.loose().safeParse(payload).data;
    const isShell = input?.tool_name === SHELL_TOOL && !input.mcp_context;
    if (!wrapper || !isShell || mayRunAnotherWay(input.cwd, input.transcript_path, context))
      return hook(payload, context);

    let command: string | undefined;
    const onAllowed = (original: string, ticket?: string) =>
      (command = ticket && wrappedCommand(wrapper, ticket, original));
    const reply = await hook(payload, launching(context, input.tool_input.is_background, onAllowed));
    if (command === undefined) return reply;
    return {
      ...reply,
      hookSpecificOutput: { hookEventName: 'BeforeTool', tool_input: { ...input.tool_input, command } },
    };
  };
