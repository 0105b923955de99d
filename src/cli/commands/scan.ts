import { createInterface } from 'node:readline';
import { Readable } from 'node:stream';
import type { Command } from 'commander';
import { CLIENTS, usualConfigFolder } from '../../main/clients/registry.ts';
import { API } from '../../shared/api/index.ts';
import { english } from '../../shared/messages/index.ts';
import { replyOf } from '../../shared/reply.ts';
import {
  acceptanceOf,
  lacksProject,
  SCAN_DAYS,
  type Finding,
  type ProposedProject,
  type ProposedRule,
  type ScanLine,
  type ScanProgress,
  type ScanReport,
} from '../../shared/scan.ts';
import { board, streamFromBoard } from '../board.ts';
import { jsonCommand, type JsonOption } from '../json-option.ts';
import { oneLine, print } from '../output.ts';
import { prepare } from '../transport.ts';
import { agrees, assertGateIsHere, thisHost } from './clients/this-machine.ts';
import { ruleLine } from './rules/request.ts';

interface Options extends JsonOption {
  days: number;
  yes?: boolean;
  accept?: boolean;
}

const PHASES: Record<ScanProgress['phase'], string> = {
  reading: 'Reading transcripts',
  judging: 'Judging their calls',
  projects: 'Trying projects',
  rules: 'Trying rules',
};

const counted = (count: number, noun: string) => `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`;

async function readReport(reply: Response): Promise<ScanReport> {
  if (!reply.ok || !reply.body) return replyOf(reply);
  const show = (text: string) => process.stderr.isTTY && process.stderr.write(`\r\x1b[K${text}`);
  // U+2028 would end a line here, so it is escaped first.
  const text = Readable.fromWeb(reply.body, { encoding: 'utf8' }).map((chunk: string) =>
    chunk.replaceAll('\u2028', '\\u2028').replaceAll('\u2029', '\\u2029'),
  );
  for await (const json of createInterface({ input: text })) {
    const line = JSON.parse(json) as ScanLine;
    show('progress' in line ? `${PHASES[line.progress.phase]}: ${line.progress.done} of ${line.progress.total}` : '');
    if ('failure' in line) throw new Error(english(line.failure));
    if ('report' in line) return line.report;
  }
  throw new Error('Assent stopped before the scan ended.');
}

function printList(title: string, rows: [count: number, text: string][]) {
  if (rows.length > 0) console.log(`\n${title}`);
  for (const [count, text] of rows) console.log(`${String(count).padStart(7)}  ${oneLine(text)}`);
}

const findingRow = ({ times, resource, sentence, result }: Finding): [number, string] => [
  times,
  `${resource}  (${sentence}${result === 'Denied' ? '; denied' : ''})`,
];

const projectText = ({ root }: ProposedProject) => `project ${root}`;

const ruleText = ({ rule, agentName = 'every agent', projectName }: ProposedRule) =>
  `${ruleLine(rule)}, for ${agentName}${projectName ? ` in ${projectName}` : ''}`;

function printReport(report: ScanReport) {
  const { days, calls, transcripts, questions, denied, questionsLeft, projects, rules } = report;
  for (const { file, cause } of report.skipped) console.log(oneLine(`Skipped ${file}. ${english(cause)}`));
  if (report.unreadCalls > 0) console.log(`Left out ${counted(report.unreadCalls, 'malformed call')}.`);
  if (calls === 0) return console.log(`Found no tool calls from the last ${counted(days, 'day')}.`);
  const span = report.isCut ? 'the latest ones' : `the last ${counted(days, 'day')}`;
  console.log(`${counted(calls, 'call')} in ${counted(transcripts, 'transcript')}, from ${span}.`);
  console.log(`Today Assent would ask ${counted(questions, 'question')} and deny ${counted(denied, 'call')}.`);
  printList(`Risky: ${counted(report.riskyCalls, 'call')}`, report.risky.map(findingRow));
  printList('The commonest questions:', report.asked.map(findingRow));
  if (projects.length + rules.length === 0) return;
  printList('Proposed, with the questions that each saves:', [
    ...projects.map((each): [number, string] => [each.saves, projectText(each)]),
    ...rules.map((each): [number, string] => [each.saves, ruleText(each)]),
  ]);
  printList(`With all of them it would ask ${counted(questionsLeft, 'question')}:`, report.stillAsked.map(findingRow));
}

async function chosen<Item>(items: Item[], textOf: (item: Item) => string, { accept, yes, json }: Options) {
  if (accept) return items;
  const kept: Item[] = [];
  if (!yes && !json) for (const item of items) if (await agrees(`Add ${oneLine(textOf(item))}?`)) kept.push(item);
  return kept;
}

async function scan(options: Options) {
  assertGateIsHere();
  const folders = CLIENTS.map((client) => [client.id, usualConfigFolder(client, thisHost())] as const);
  const where = oneLine(folders.map(([, folder]) => folder).join(', '));
  if (!options.yes && !(await agrees(`Read your agents' transcripts in ${where}? Nothing leaves this machine.`)))
    throw new Error('Nothing was read. To agree without a terminal, add --yes.');

  const body = { days: options.days, configFolders: Object.fromEntries(folders) };
  const report = await streamFromBoard(prepare(API.scan.stream, { body }), readReport);
  print(options, report, printReport);

  const projects = await chosen(report.projects, projectText, options);
  const possible = report.rules.filter((rule) => !lacksProject(rule, report, projects));
  const rules = await chosen(possible, ruleText, options);
  const isAccepted = projects.length + rules.length > 0;
  if (isAccepted) await board(API.scan.accept, { body: acceptanceOf(projects, rules) });
  if (options.json) return;
  if (isAccepted) console.log(`\nAdded ${counted(projects.length, 'project')} and ${counted(rules.length, 'rule')}.`);
  else if (report.projects.length + report.rules.length > 0)
    console.log('\nNothing was added. To add all that is proposed, run this with --accept.');
}

export function addScanCommand(program: Command) {
  jsonCommand(program, 'scan', "Replay your agents' past calls, and propose projects and rules")
    .option('--days <days>', 'how far back to read', Number, SCAN_DAYS)
    .option('-y, --yes', 'agree that the transcripts are read, and ask nothing')
    .option('--accept', 'add every proposed project and rule')
    .action(scan);
}
