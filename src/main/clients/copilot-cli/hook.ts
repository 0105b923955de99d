import { z } from 'zod';
import type { Decision } from '../../../shared/decision.ts';
import { parseInput } from '../../../shared/input.ts';
import { reasonFor } from '../../gate/reason.ts';
import { HookInput, isAllowed, isLeftToClient, originOf, type HookAdapter, type HookContext } from '../adapter.ts';
import { ToolInput } from '../tool-requests.ts';
import { launching, wrappedCommand } from '../wrapper.ts';
import { callIdOf, startsInBackground } from './reports.ts';
import { COPILOT_SANDBOX } from './sandbox.ts';
import { mayDenyUrls, settingsFolders } from './settings.ts';
import { copilotRequest } from './tools.ts';

export const Input = HookInput.extend({ hook_event_name: z.literal('PreToolUse').optional() });
type Input = z.infer<typeof Input>;

/** Succeeds unless the hook's parent, which is Copilot CLI, was started with `--deny-tool` or `--deny-url`. */
export const ALLOW_TEST =
  'case $(/bin/cat "/proc/$PPID/cmdline" || /bin/ps -ww -o args= -p "$PPID") in "" | *--deny-*) false ;; esac 2>/dev/null';

/** Copilot CLI ignores a reply of over 10 MiB, and would then run the original command. */
const MOST_REPLY_BYTES = 9 * 1024 * 1024;

export const requestFor = (input: Input, context: HookContext) => ({
  ...originOf(input),
  callId: callIdOf(input),
  ...copilotRequest(input.tool_name, new ToolInput(input.tool_input), { ...context, cwd: input.cwd }),
});

/** What a later hook sees of a call that this one has let through. */
export const callOf = ({ session_id, cwd, tool_input }: Input) => [session_id, cwd, tool_input];

/** An allow overrides Copilot CLI's own denies, so if one may apply, send it only when a person answered. */
function maySayAllow({ reason, effects }: Decision, cwd: string | undefined, context: HookContext): boolean {
  if (reason === 'answered') return true;
  const namesHost = effects.some(({ permissionType }) => permissionType === 'NetworkAccess');
  return context.hasNoOwnDenies === true && !(namesHost && mayDenyUrls({ ...context, cwd }));
}

export const copilotCliHook: HookAdapter = async (payload, context) => {
  const input = parseInput(Input, payload);
  const { wrapper } = context;
  const isWrapped =
    wrapper &&
    input.tool_name === COPILOT_SANDBOX.shellTool &&
    !settingsFolders(context).some((folder) => COPILOT_SANDBOX.obstacle(folder, context));

  let modifiedArgs: Input['tool_input'] | undefined;
  const { ask } = isWrapped
    ? launching(context, startsInBackground(input.tool_input), (command, ticket) => {
        if (ticket) modifiedArgs = { ...input.tool_input, command: wrappedCommand(wrapper, ticket, command) };
      })
    : context;
  const request = requestFor(input, context);
  const decision = await ask(request);
  if (!isAllowed(decision)) return { permissionDecision: 'deny', permissionDecisionReason: reasonFor(decision) };
  if (modifiedArgs && Buffer.byteLength(JSON.stringify(modifiedArgs)) > MOST_REPLY_BYTES)
    return { permissionDecision: 'deny', permissionDecisionReason: 'Assent: This command is too long to confine.' };

  context.otherHook?.keep(callOf({ ...input, tool_input: modifiedArgs ?? input.tool_input }), { decision });
  const allows = !isLeftToClient(request, decision) && maySayAllow(decision, input.cwd, context);
  return { ...(allows && { permissionDecision: 'allow' }), modifiedArgs };
};
