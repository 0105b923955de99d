import { z } from 'zod';
import { LIMITS } from '../../../shared/limits.ts';
import { Resource } from '../../../shared/permission.ts';
import type { Attempt, GateRequest } from '../../../shared/request.ts';
import type { HookContext } from '../adapter.ts';
import { toolCallRequest } from '../../mcp/tool-call.ts';
import {
  commandAttempt,
  editOf,
  fileAttempt,
  globFolder,
  harmlessTool,
  hostAttempt,
  shellAt,
  namedTool,
  overwriteOf,
  requestOf,
  searchedNames,
  webSearch,
  type ToolInput,
} from '../tool-requests.ts';
import { geminiReadings } from './paths.ts';
import { subagentAttempts } from './subagents.ts';

const WITHOUT_EFFECT = new Set([
  ...['write_todos', 'update_topic', 'ask_user', 'enter_plan_mode', 'exit_plan_mode', 'complete_task'],
  ...['get_internal_docs', 'list_mcp_resources'],
  ...['list_background_processes', 'read_background_output'],
  ...['tracker_create_task', 'tracker_get_task', 'tracker_update_task', 'tracker_list_tasks'],
  ...['tracker_add_dependency', 'tracker_visualize'],
]);

function shell(input: ToolInput, cwd?: string): GateRequest {
  const folder = input.optional('dir_path');
  const [runsIn, ...orIn] = folder === undefined ? [cwd] : geminiReadings(folder, cwd);
  const attempt = commandAttempt(input.required('command'), {
    // A line cannot be understood without knowing where it runs.
    shell: orIn.length > 0 ? 'unknown' : shellAt(cwd),
    leavesSandbox: Boolean(input.values.additional_permissions),
  });
  return requestOf([attempt], { claim: input.claim, cwd: runsIn });
}

/** Gemini CLI fetches each word of the prompt that is a web address, and refuses a prompt with any other `://`. */
function fetching(input: ToolInput): GateRequest {
  const words = `${input.optional('url') ?? ''} ${input.optional('prompt') ?? ''}`.split(/\s+/);
  const urls = words.flatMap((word) => URL.parse(word) ?? []).filter(({ protocol }) => /^https?:$/.test(protocol));
  const attempts = [...new Set(urls.map(({ href }) => href))].map((url) => hostAttempt(url, 'read'));
  return attempts.length > 0 ? requestOf(attempts, { details: input.details }) : namedTool('web_fetch', input);
}

/** A pattern that git is sure to accept, and that cannot be taken for an option. */
const PLAIN_PATTERN = /^(?!-)((?:[\p{L}\p{N} _.:;,=<>!@#%&'"/-]|\\[.()[\]sSwW])[*+?]?|\\b|[|^$])+$/u;

/** The search is ripgrep or `git grep`. Where git refuses it, plain grep takes over and reads what is ignored too. */
function obeysGitignore(input: ToolInput): boolean {
  const isWidened = ['include_pattern', 'include', 'no_ignore'].some((name) => input.values[name]);
  const pattern = input.shown('pattern') ?? '';
  return !isWidened && pattern.length <= LIMITS.pathLength && PLAIN_PATTERN.test(pattern);
}

export function geminiRequest(
  tool: string,
  input: ToolInput,
  cwd: string | undefined,
  { machine, files }: Pick<HookContext, 'machine' | 'files'>,
): GateRequest {
  const at = (...[path, ...how]: Parameters<typeof fileAttempt>): Attempt[] =>
    geminiReadings(path, cwd).map((reading) => fileAttempt(reading, ...how));
  const searching = (folder: string, glob?: string, { namesOnly = false, obeysGitignore = false } = {}) =>
    at(folder, 'read', {
      namesOnly,
      search: { hidden: true, names: searchedNames(glob ? [glob] : []), obeysGitignore },
    });
  // Older versions call it `path`.
  const folder = () => input.optional('dir_path') ?? input.optional('path') ?? '.';

  switch (tool) {
    case 'run_shell_command':
      return shell(input, cwd);
    case 'read_file':
      return requestOf(at(input.required('file_path'), 'read'));
    case 'read_many_files':
      return requestOf(
        input.field('include', z.array(Resource)).flatMap((glob) => {
          const base = globFolder(glob);
          return searching(base, base.endsWith(glob) ? undefined : glob);
        }),
      );
    case 'write_file':
    case 'replace': {
      const path = input.required('file_path');
      const changes = tool === 'replace' ? editOf(path, input) : overwriteOf(path, input.shown('content'), cwd, files);
      return requestOf(at(path, 'write'), { changes, claim: input.shown('instruction') });
    }
    case 'list_directory':
      return requestOf(at(folder(), 'read', { namesOnly: true }));
    case 'glob':
      return requestOf(at(globFolder(input.optional('pattern') ?? '*', folder()), 'read', { namesOnly: true }));
    case 'grep_search':
    case 'search_file_content': {
      const how = { namesOnly: input.values.names_only === true, obeysGitignore: obeysGitignore(input) };
      return requestOf(searching(folder(), input.optional('include_pattern'), how), {
        searchPattern: input.shown('pattern'),
      });
    }
    case 'web_fetch':
      return fetching(input);
    case 'google_web_search':
      return webSearch(input);
    case 'activate_skill':
      return harmlessTool(tool, input, input.optional('name'));
    case 'invoke_agent':
      return requestOf(subagentAttempts(input.optional('agent_name') ?? '', cwd, machine), { details: input.details });
    case 'read_mcp_resource':
      return toolCallRequest({ server: 'any', tool: 'resources/read', arguments: input.values, cwd });
    default:
      return WITHOUT_EFFECT.has(tool) ? harmlessTool(tool, input) : namedTool(tool, input);
  }
}
