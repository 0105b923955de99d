import { z } from 'zod';
import type { Attempt, GateRequest } from '../../../shared/request.ts';
import type { LocalFiles } from '../local-files.ts';
import { toolCallRequest } from '../mcp/tool-call.ts';
import {
  ToolInput,
  commandAttempt,
  editOf,
  fileAttempt,
  globFolder,
  hostAttempt,
  namedTool,
  overwriteOf,
  requestOf,
  searchedNames,
  webSearch,
} from '../tool-requests.ts';

/** They act on the conversation alone. What a subagent, workflow or skill goes on to do comes as calls of its own. */
const WITHOUT_EFFECT = new Set([
  ...['TodoWrite', 'TaskCreate', 'TaskGet', 'TaskUpdate', 'TaskList', 'TaskOutput', 'TaskStop'],
  ...['AskUserQuestion', 'EnterPlanMode', 'ExitPlanMode', 'ProposeGoal', 'ProposeSkills', 'ReportFindings'],
  ...['Agent', 'Task', 'Workflow', 'Skill', 'SendMessage', 'ToolSearch', 'StructuredOutput'],
  ...['BashOutput', 'KillShell', 'CronList', 'ScheduleWakeup', 'ReadNotifications'],
  ...['ListMcpResourcesTool', 'RefreshMcpTools'],
]);

function shell(input: ToolInput, kind?: Attempt['shell']): GateRequest {
  // Claude Code reads the text "true" as true.
  const leavesSandbox = ![undefined, null, false, 'false'].includes(input.values.dangerouslyDisableSandbox as never);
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
  // With no mode it prints names, so what lies below is not read out; the path itself must still be readable.
  const how = mode === undefined ? {} : { namesOnly, search };
  return requestOf([fileAttempt(input.optional('path') ?? '.', 'read', how)]);
}

/** Nothing for a tool that has no effect on the machine. */
export function claudeCodeRequest(
  tool: string,
  input: ToolInput,
  cwd?: string,
  files?: LocalFiles,
): GateRequest | undefined {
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
      return writing('file_path', (path) => overwriteOf(path, input, cwd, files));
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
    case 'ReadMcpResourceTool':
      return toolCallRequest({
        server: input.required('server'),
        tool: 'resources/read',
        arguments: input.values,
        cwd,
      });
    default:
      // A remote subagent takes the work to a machine where no hook sees it.
      return WITHOUT_EFFECT.has(tool) && input.values.isolation !== 'remote' ? undefined : namedTool(tool, input);
  }
}
