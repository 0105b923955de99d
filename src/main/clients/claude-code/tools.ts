import { z } from 'zod';
import type { Attempt, GateRequest } from '../../../shared/request.ts';
import type { LocalFiles } from '../local-files.ts';
import { toolCallRequest } from '../../mcp/tool-call.ts';
import {
  ToolInput,
  commandAttempt,
  editOf,
  fileAttempt,
  globFolder,
  harmlessTool,
  hostAttempt,
  namedAttempt,
  namedTool,
  overwriteOf,
  requestOf,
  searchedNames,
  webSearch,
} from '../tool-requests.ts';
import { isInSession } from './recipients.ts';
import { skillAttempts, subagentAttempts, type Surroundings } from './skills.ts';

/** Tools that act only on the conversation. */
const WITHOUT_EFFECT = new Set([
  ...['TodoWrite', 'TaskCreate', 'TaskGet', 'TaskUpdate', 'TaskList', 'TaskOutput', 'TaskStop'],
  ...['AskUserQuestion', 'EnterPlanMode', 'ExitPlanMode', 'ProposeGoal', 'ProposeSkills', 'ReportFindings'],
  ...['ListAgents', 'ToolSearch', 'StructuredOutput'],
  ...['BashOutput', 'KillShell', 'CronList', 'ScheduleWakeup', 'ReadNotifications'],
  ...['ListMcpResourcesTool', 'RefreshMcpTools', 'WaitForMcpServers'],
  ...['CronDelete', 'EnterWorktree', 'SendUserMessage', 'PushNotification'],
  ...['ShowOnboardingRolePicker', 'OfferChromeSetup'],
]);

/** Claude Code reads the text "true" as true. */
const isSet = (value: unknown) => ![undefined, null, false, 'false'].includes(value as never);

function shell(input: ToolInput, kind?: Attempt['shell']): GateRequest {
  const leavesSandbox = isSet(input.values.dangerouslyDisableSandbox);
  return requestOf([commandAttempt(input.required('command'), { shell: kind, leavesSandbox })], {
    claim: input.claim,
  });
}

function monitor(input: ToolInput): GateRequest {
  const socket = input.field('ws', z.object({ url: z.string() }).nullish());
  const attempts = [
    ...(input.optional('command') ? shell(input).attempts : []),
    ...(socket ? [hostAttempt(socket.url, 'write')] : []),
  ];
  return requestOf(attempts, { claim: input.claim });
}

function grep(input: ToolInput): GateRequest {
  const mode = input.optional('output_mode');
  const globs = input.optional('glob')?.match(/(?:\{[^{}]*\}|[^\s,])+/g) ?? [];
  // It runs ripgrep, where a glob that lets files in outranks .gitignore.
  const search = {
    hidden: true,
    names: searchedNames(globs),
    obeysGitignore: globs.every((glob) => glob.startsWith('!')),
  };
  const namesOnly = mode === 'files_with_matches' || mode === 'count';
  // With no mode it prints names, so only the path itself is judged.
  const how = mode === undefined ? {} : { namesOnly, search };
  return requestOf([fileAttempt(input.optional('path') ?? '.', 'read', how)], {
    searchPattern: input.shown('pattern'),
  });
}

function subagent(tool: string, input: ToolInput, around: Surroundings): GateRequest {
  const type = input.optional('subagent_type') ?? 'general-purpose';
  // A remote subagent takes the work to a machine where no hook sees it.
  if (input.values.isolation === 'remote') return namedTool(`${tool}:${type}`, input);
  return requestOf(subagentAttempts(tool, type, around), { details: input.details });
}

function message(input: ToolInput, around: Surroundings): GateRequest {
  const recipient = input.optional('to') ?? input.optional('recipient') ?? '*';
  const name = `SendMessage:${recipient}`;
  return isInSession(recipient, around) ? harmlessTool(name, input) : namedTool(name, input);
}

export function claudeCodeRequest(
  tool: string,
  input: ToolInput,
  around: Surroundings,
  files?: LocalFiles,
): GateRequest {
  const { cwd } = around;
  const writing = (field: string, changesOf: (path: string) => GateRequest['changes']) => {
    const path = input.required(field);
    return requestOf([fileAttempt(path, 'write')], { changes: changesOf(path) });
  };
  switch (tool) {
    case 'Bash':
      return shell(input);
    case 'PowerShell':
      return shell(input, 'powershell');
    case 'Monitor':
      return monitor(input);
    case 'Read':
      return requestOf([fileAttempt(input.required('file_path'), 'read')]);
    case 'Write':
      return writing('file_path', (path) => overwriteOf(path, input.shown('content'), cwd, files));
    case 'Edit':
      return writing('file_path', (path) => editOf(path, input));
    case 'MultiEdit': {
      const edits = input.field('edits', z.array(z.record(z.string(), z.unknown())).catch([]));
      return writing('file_path', (path) => edits.flatMap((edit) => editOf(path, new ToolInput(edit))));
    }
    case 'NotebookEdit':
      return writing('notebook_path', (path) => editOf(path, input, 'new_source'));
    case 'Glob': {
      const folder = globFolder(input.optional('pattern') ?? '*', input.optional('path'));
      return requestOf([fileAttempt(folder, 'read', { namesOnly: true })]);
    }
    case 'Grep':
      return grep(input);
    case 'WebFetch':
      return requestOf([hostAttempt(input.required('url'), 'read')]);
    case 'WebSearch':
      return webSearch(input);
    case 'Skill':
      return requestOf(
        skillAttempts(input.optional('skill') ?? input.optional('command') ?? '', input.shown('args') ?? '', around),
        { details: input.details },
      );
    case 'Agent':
    case 'Task':
      return subagent(tool, input, around);
    case 'SendMessage':
      return message(input, around);
    case 'Workflow': {
      const script = input.optional('scriptPath');
      const attempts = [namedAttempt(tool, { implied: true }), ...(script ? [fileAttempt(script, 'read')] : [])];
      return requestOf(attempts, { details: input.details });
    }
    // A durable job outlasts the session, and a removed worktree may have held work.
    case 'CronCreate':
      return (isSet(input.values.durable) ? namedTool : harmlessTool)(tool, input);
    case 'ExitWorktree':
      return (isSet(input.values.discard_changes) ? namedTool : harmlessTool)(tool, input);
    case 'ReadMcpResourceTool':
    case 'ReadMcpResourceDirTool':
      return toolCallRequest({
        server: input.required('server'),
        tool: 'resources/read',
        arguments: input.values,
        cwd,
      });
    default:
      return WITHOUT_EFFECT.has(tool) ? harmlessTool(tool, input) : namedTool(tool, input);
  }
}
