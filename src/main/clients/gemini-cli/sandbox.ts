// Gemini CLI runs the command that a hook gives it, so a confined one is handed back inside the wrapper.
import { join } from 'node:path';
import { HookInput, type HookAdapter, type HookContext } from '../adapter.ts';
import { hasOtherHook, launching, settingsIn, wrappedCommand } from '../wrapper.ts';

const SHELL_TOOL = 'run_shell_command';

/** Another hook's command may win over ours, and inside Gemini CLI's own sandbox the wrapper cannot reach Assent. */
function mayRunAnotherWay(cwd: string | undefined, transcript: unknown, { files, machine }: HookContext): boolean {
  const folder = /^(.*\/\.gemini)\/tmp\//.exec(String(transcript))?.[1] ?? join(machine.home, '.gemini');
  const extensions = join(folder, 'extensions');
  return [
    join(folder, 'settings.json'),
    ...(cwd ? [join(cwd, '.gemini/settings.json')] : []),
    ...machine.disk.list(extensions).map(({ name }) => join(extensions, name, 'hooks/hooks.json')),
  ]
    .map((file) => settingsIn(files?.whole(file)))
    .some(({ hooks, security }) => hasOtherHook(hooks?.BeforeTool, SHELL_TOOL) || security?.toolSandboxing === true);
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
