import { folded } from '../../../shared/paths.ts';
import type { Attempt } from '../../../shared/request.ts';
import { realPath, type Machine } from '../../effects/machine.ts';
import { joinPath } from '../../effects/paths.ts';
import {
  definitionsUnder,
  namesIn,
  readDefinition,
  startedBy,
  valuesOf,
  withParents,
  type DefinitionFile,
} from '../definition-files.ts';
import { namedAttempt } from '../tool-requests.ts';

/** Not `browser_agent`, which drives a browser. */
const BUILT_IN = ['codebase_investigator', 'cli_help', 'generalist'];

const isRemote = (file: DefinitionFile) =>
  file.isUnreadable ||
  namesIn(file, 'kind').includes('remote') ||
  valuesOf(file, 'agent_card_url', 'agent_card_json').length > 0;

/** A subagent needs a permission unless it is known to run locally, where the hook sees its calls. */
export function subagentAttempts(name: string, cwd: string | undefined, { home, disk }: Machine): Attempt[] {
  const folders = [home, ...(cwd ? withParents(cwd) : [])].map((folder) => joinPath(folder, '.gemini'));
  const extensions = realPath(joinPath(home, '.gemini/extensions'), disk);
  const roots = [...folders, ...disk.list(extensions).map((each) => joinPath(extensions, each.name))];
  const files = definitionsUnder(
    roots.map((root) => joinPath(root, 'agents')),
    disk,
  )
    .map((path) => readDefinition(path, disk))
    .filter((file) => file.isUnreadable || namesIn(file, 'name').some((each) => folded(each) === folded(name.trim())));
  const runsHere = (files.length > 0 || BUILT_IN.includes(name)) && !files.some(isRemote);
  return [namedAttempt(`invoke_agent:${name}`, { implied: runsHere }), ...files.flatMap(startedBy)];
}
