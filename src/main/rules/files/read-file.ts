import { invalid } from '../../../shared/errors.ts';
import { msg } from '../../../shared/messages/index.ts';
import { pickNamed } from '../../../shared/named.ts';
import { isWithin, parentOf } from '../../../shared/paths.ts';
import type { Project } from '../../../shared/project.ts';
import { MOST_CLIENT_FILE_BYTES, tooLarge, type ImportPlan, type ImportRequest } from '../../../shared/rule-import.ts';
import { rootsOf } from '../../chain/situation.ts';
import { realPath } from '../../effects/machine.ts';
import { absolutePath } from '../../effects/paths.ts';
import { folderPath } from '../../effects/patterns.ts';
import { locateProjects } from '../../effects/worktrees.ts';
import { readRule, type Surroundings } from './assent-file.ts';
import { JsonDocument, textOfFile, type Field } from './document.ts';
import type { ImportableClient, ImportContext } from './importer.ts';
import { Mapping } from './mapping.ts';
import { settingReading, type Reading } from './reading.ts';
import { readEntries, type Entry } from './translation.ts';

export type Read = Omit<ImportPlan, 'entries'> & { readings: Iterable<Reading>; mapping?: Mapping };

const projectAt = (root: string, { projects, machine }: Surroundings) =>
  locateProjects(projects, machine).find((each) => rootsOf(each).includes(realPath(root, machine.disk)));

/** The project whose settings folder holds the file. The one in the home folder holds everywhere. */
function projectOfFile(path: string, settingsFolder: RegExp, surroundings: Surroundings): Project | undefined {
  const { home, disk } = surroundings.machine;
  const folder = parentOf(folderPath(path, home));
  if (!settingsFolder.test(folder)) return undefined;
  const root = realPath(folder.replace(settingsFolder, '') || '/', disk);
  if (isWithin(realPath(home, disk), root)) return undefined;
  const project = projectAt(root, surroundings);
  if (!project) throw invalid(msg('error.import.notAProject', { root }));
  return project;
}

function readClientFile(
  { id: format, name: title, importer }: ImportableClient,
  entriesIn: (context: ImportContext) => Iterable<Entry>,
  request: ImportRequest,
  surroundings: Surroundings,
): Read {
  const { agents, projects, machine, check } = surroundings;
  if (request.agents ?? request.folders) throw invalid(msg('error.import.nothingToMap'));
  if (request.text.length > MOST_CLIENT_FILE_BYTES) throw tooLarge(MOST_CLIENT_FILE_BYTES);
  const connected = agents.filter(({ client }) => client === format);
  const byDefault = connected.length === 1 ? connected[0] : undefined;
  const agent = request.agent ? pickNamed(agents, request.agent, 'agent') : request.agent === null ? null : byDefault;
  const implied = () =>
    request.project === undefined && request.path
      ? projectOfFile(request.path, importer.folder, surroundings)
      : undefined;
  const project = request.project ? pickNamed(projects, request.project, 'project') : implied();
  const entries = entriesIn({
    home: machine.home,
    root: project?.root,
    projectAt(folder) {
      const root = absolutePath(folder, undefined);
      return root === undefined ? undefined : projectAt(root, surroundings);
    },
  });
  return {
    format,
    agent: agent && { id: agent.id, name: agent.name },
    project: project ? { id: project.id, name: project.name } : null,
    readings: readEntries(entries, { title, agentId: agent?.id, project, check }),
  };
}

function readJson(
  text: string,
  clients: readonly ImportableClient[],
  request: ImportRequest,
  surroundings: Surroundings,
): Read {
  const document = new JsonDocument(text);
  const { root } = document;
  const fields =
    root.type === 'array'
      ? new Map([['rules', { name: 'rules', value: root }]])
      : document.fields(root, msg('error.import.theFile'));
  const [rules, permissions] = [fields.get('rules'), fields.get('permissions')];
  if (rules && permissions) throw document.fault(permissions.value, msg('error.import.bothFormats'));
  if (!rules) {
    const client = clients.findLast(({ importer }) => importer.json?.recognizes(fields));
    const reader = client?.importer.json;
    if (!reader) throw document.fault(root, msg('error.import.noFormat'));
    return readClientFile(client, (context) => reader.entries(document, fields, context), request, surroundings);
  }
  if (request.agent || request.project) throw invalid(msg('error.import.ownAgents'));
  const { agents, projects, machine } = surroundings;
  const mapping = new Mapping(request, { agents, projects, home: machine.home });
  const roots = fields.get('projectroots');
  for (const { value } of roots ? document.items(roots) : []) if (typeof value === 'string') mapping.noteFolder(value);
  const others = [...fields.values()].filter((field) => field !== rules && field !== roots && field.name !== '$schema');
  function* readings(list: Field) {
    for (const node of document.items(list, Infinity)) yield readRule(document, node, surroundings, mapping);
    for (const field of others) yield settingReading(document, field);
    mapping.assertChoicesUsed();
  }
  return { format: 'assent', readings: readings(rules), mapping };
}

/** The contents say which kind of file it is, since a page or a pipe gives no path. */
export function readFile(
  clients: readonly ImportableClient[],
  request: ImportRequest,
  surroundings: Surroundings,
): Read {
  const text = textOfFile(request.text);
  const isJson = /^\s*(\{|\/[/*])/.test(text);
  const client = isJson ? undefined : clients.findLast(({ importer }) => importer.text?.recognizes(text));
  const reader = client?.importer.text;
  return reader
    ? readClientFile(client, () => reader.entries(text), request, surroundings)
    : readJson(text, clients, request, surroundings);
}
