import { Option, type Command } from 'commander';
import { API } from '../../shared/api/index.ts';
import { placeText, shortId } from '../../shared/session-words.ts';
import {
  TimelineView,
  type Activity,
  type AgentSession,
  type ChangedFiles,
  type Counts,
  type SessionDetail,
  type Step,
  type TimelineItem,
} from '../../shared/session.ts';
import { shownPath } from '../../shared/undo.ts';
import { clipped } from '../../shared/visible.ts';
import { board } from '../board.ts';
import { companyCommand, type CompanyOptions } from '../listing.ts';
import { oneLine, print, printTable } from '../output.ts';

const LONGEST_SHOWN = 100;
const FILES_IN_SUMMARY = 20;
const SIGNS = { created: '+', changed: '~', deleted: '-' };

/** Swedish dates are ISO dates, in local time. */
const timeOf = (timestamp: string) => new Date(timestamp).toLocaleString('sv').slice(0, 16);

const countsOf = ({ calls, asked, refused }: Counts) => `calls ${calls}, asked ${asked}, refused ${refused}`;

const whereOf = (session: AgentSession) => placeText(session) || (session.folder ?? '');

const titleOf = ({ title, clientSessionId }: AgentSession) =>
  title ? `“${title}”` : clientSessionId === undefined ? '(calls without a session)' : '';

function printActivity({ sessions, total, today, refusals }: Activity) {
  if (total === 0) return console.log('No agent has made a call yet.');
  console.log(`Today: ${countsOf(today)}.\n`);
  printTable(
    ['ID', 'STATE', 'ACTIVE', 'AGENT', 'WHERE', 'CALLS', 'ASKED', 'REFUSED', 'TITLE (UNVERIFIED)'],
    sessions.map((session) => [
      ...[shortId(session.id), session.state, timeOf(session.activeAt), session.agent.name, whereOf(session)],
      ...[session.calls, session.asked, session.refused].map(String),
      titleOf(session),
    ]),
  );
  if (total > sessions.length) console.error(`Add --limit ${total} to list them all.`);
  if (refusals.length > 0) console.log('\nLatest refusals today:');
  for (const { session, timestamp, reason, resource } of refusals)
    console.log(
      `${shortId(session.id)}  ${timeOf(timestamp)}  ${reason}  ${oneLine(clipped(resource, LONGEST_SHOWN))}`,
    );
}

function filesOf({ files, count }: ChangedFiles, roots: string[], most: number): string[] {
  const listed = files.slice(0, most).map(({ path, change }) => `${SIGNS[change]}${shownPath(path, roots)}`);
  return count > listed.length ? [...listed, `and ${count - listed.length} more`] : listed;
}

function notesOf({ kind, result, reason, answeredBy, message, confinement, outcome, exitCode, hosts, subagent }: Step) {
  const isAllowed = result === 'Allowed';
  return [
    reason === 'answered'
      ? `${result.toLowerCase()} by ${answeredBy?.name ?? 'a person'}`
      : !isAllowed && `refused (${reason})`,
    message && `note “${message}”`,
    isAllowed && kind === 'command' && (confinement?.isConfined ? 'confined' : 'not confined'),
    exitCode ? `exit code ${exitCode}` : outcome,
    kind !== 'host' && hosts.length > 0 && `reached ${hosts.join(' ')}`,
    subagent && `subagent ${subagent}`,
  ];
}

function rowOf(item: TimelineItem, roots: string[]): string[] {
  const time = timeOf(item.timestamp);
  if (item.type === 'reads') return [time, '', 'read', `${item.count} reads`];
  const files = item.changed && filesOf(item.changed, roots, 3).join(' ');
  const checkpoint = String(item.checkpointId ?? '');
  if (item.type === 'undo') return [time, checkpoint, 'undo', files ?? ''];
  const notes = [...notesOf(item), item.kind !== 'edit' && files].filter(Boolean).join('; ');
  const what = clipped(shownPath(item.resource, roots), LONGEST_SHOWN);
  return [time, checkpoint, item.kind, notes ? `${what}  [${notes}]` : what];
}

function printDetail({ session, summary, timeline, next }: SessionDetail) {
  const { changed, commands, failed, hosts, outside, roots } = summary;
  const facts = {
    Session: `${session.id} (${session.state})`,
    Title: session.title && `“${session.title}” (unverified)`,
    Where: [session.agent.name, whereOf(session)].filter(Boolean).join(' · '),
    Time: `${timeOf(session.startedAt)} to ${timeOf(session.activeAt)}`,
    Counts: `${countsOf(session)}, failed ${failed}`,
    Commands: commands.count > 0 && `${commands.count}, of which ${commands.unconfined} not confined`,
    Files: filesOf(changed, roots, FILES_IN_SUMMARY).join(' '),
    Hosts: hosts.join(' '),
    'No undo': outside.map(({ what }) => clipped(what, LONGEST_SHOWN)).join('; '),
  };
  for (const [name, value] of Object.entries(facts)) if (value) console.log(`${name.padEnd(10)}${oneLine(value)}`);
  console.log();
  printTable(
    ['TIME', 'CALL', 'KIND', 'WHAT'],
    timeline.map((item) => rowOf(item, roots)),
  );
  if (next !== undefined) console.error(`For earlier steps add --before ${next}.`);
  if (summary.canUndo) console.log(`\nTo undo: assent undo ${session.id} [--before CALL] [--file PATH]`);
}

interface ShowOptions extends CompanyOptions {
  only?: TimelineView;
  limit: string;
  before?: string;
  reads?: boolean;
}

export function addSessionsCommand(program: Command) {
  const sessions = program.command('sessions').description("See what each of the agents' sessions did, and stop one");

  companyCommand(sessions, 'list', "List the sessions, with today's counts", { isDefault: true })
    .option('-n, --limit <count>', 'how many to list', '20')
    .action(async ({ company: companyId, limit, ...options }: CompanyOptions & { limit: string }) => {
      const dayStart = new Date(new Date().setHours(0, 0, 0, 0)).toISOString();
      print(options, await board(API.sessions.list, { companyId, query: { limit, dayStart } }), printActivity);
    });

  companyCommand(sessions, 'show <id>', "Show a session's summary and timeline, newest first")
    .addOption(new Option('--only <kind>', 'only these steps').choices(TimelineView.exclude(['all']).options))
    .option('--reads', 'list each read')
    .option('-n, --limit <count>', 'how many steps to list', '50')
    .option('--before <number>', 'continue after an earlier page')
    .action(async (id: string, { company: companyId, only: show, limit, before, reads, ...options }: ShowOptions) => {
      const query = { show, limit, before, unfold: reads ? ('true' as const) : undefined };
      print(options, await board(API.sessions.show, { companyId, params: { id }, query }), printDetail);
    });

  for (const [verb, description, done] of [
    ['stop', "Deny a session's calls and end its confined processes", 'Stopped'],
    ['resume', 'Let a stopped session make calls again', 'Resumed'],
  ] as const)
    companyCommand(sessions, `${verb} <id>`, description).action(async (id: string, options: CompanyOptions) => {
      const session = await board(API.sessions[verb], { companyId: options.company, params: { id } });
      print(options, session, () => console.log(`${done} ${shortId(session.id)}.`));
    });
}
