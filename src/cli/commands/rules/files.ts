import { createReadStream } from 'node:fs';
import { resolve } from 'node:path';
import { InvalidArgumentError, Option, type Command } from 'commander';
import writeFileAtomic from 'write-file-atomic';
import { CLIENTS } from '../../../main/clients/registry.ts';
import { API } from '../../../shared/api/index.ts';
import { msg, english } from '../../../shared/messages/index.ts';
import {
  MOST_IMPORTED_BYTES,
  ruleFileText,
  tooLarge,
  type ImportEntry,
  type ImportPlan,
} from '../../../shared/rule-import.ts';
import { quoteWord } from '../../../shared/quoting.ts';
import { board } from '../../board.ts';
import { oneLine, print } from '../../output.ts';
import { ruleLine } from './request.ts';

interface ImportOptions {
  dryRun?: boolean;
  agent?: string;
  everyAgent?: boolean;
  project?: string;
  everywhere?: boolean;
  mapAgent?: Record<string, string>;
  mapProject?: Record<string, string>;
  json?: boolean;
}

/** Collects the values of a repeated `--option THERE=HERE`. */
function pairs(text: string, earlier: Record<string, string> = {}) {
  const [, there, here] = /^(.+)=(.+)$/s.exec(text) ?? [];
  if (!there || !here) throw new InvalidArgumentError('Write it as THERE=HERE.');
  return { ...earlier, [there]: here };
}

const mapValues = <To>(record: Record<string, string> | undefined, map: (value: string) => To) =>
  record && Object.fromEntries(Object.entries(record).map(([key, value]) => [key, map(value)]));

function printUnmapped({ sources }: ImportPlan) {
  const { agents = [], folders = [] } = sources ?? {};
  const options = [
    ...agents.flatMap(({ name, to }) => (to === undefined ? `--map-agent ${quoteWord(name)}=AGENT` : [])),
    ...folders.flatMap(({ root, isHome, to }) =>
      to ? [] : `--map-project ${quoteWord(root)}=${isHome ? "'~'" : 'PROJECT'}`,
    ),
  ];
  if (options.length > 0) console.log('The file names agents or folders that are not here. To map them, add:');
  for (const option of options) console.log(`  ${oneLine(option)}`);
}

async function readText(file: string): Promise<string> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of (file === '-' ? process.stdin : createReadStream(file)) as AsyncIterable<Buffer>) {
    size += chunk.length;
    if (size > MOST_IMPORTED_BYTES) throw tooLarge(MOST_IMPORTED_BYTES);
    chunks.push(chunk);
  }
  return Buffer.concat(chunks).toString();
}

function printEntry({ status, source, restricts, rule, note, detail, shadowedBy, broad }: ImportEntry) {
  const label = { new: 'add', present: 'have', left_out: restricts ? 'LOST' : 'skip' }[status];
  console.log(`${label.padEnd(5)} ${rule ? ruleLine(rule) : oneLine(source)}`);
  const remarks = [
    note && `${english(msg(`importNote.${note}`))}${detail ? ` (${detail})` : ''}`,
    shadowedBy &&
      `Rule #${shadowedBy.position}, which allows "${shadowedBy.resourcePrefix}", comes first. Move this one above it.`,
    broad && 'This allow is dangerously broad.',
  ];
  for (const remark of remarks) if (remark) console.log(`        ${oneLine(remark)}`);
}

export function printPlan(plan: ImportPlan, isDryRun = false) {
  const { format, agent, project, entries } = plan;
  if (format !== 'assent' && !entries[0]?.file) {
    const whom =
      agent?.name ?? (agent === null ? 'every agent' : 'the agent that you choose with --agent or --every-agent');
    const client = CLIENTS.find(({ id }) => id === format)?.name ?? format;
    console.log(oneLine(`${client}'s permissions, for ${whom}, ${project ? `in ${project.name}` : 'everywhere'}:`));
  }
  for (const [file, own] of Map.groupBy(entries, (entry) => entry.file)) {
    if (file) console.log(`${oneLine(file)}:`);
    own.forEach(printEntry);
  }
  const count = (status: ImportEntry['status']) => entries.filter((entry) => entry.status === status).length;
  console.log(
    `${isDryRun ? 'Would add' : 'Added'} ${count('new')}; already here ${count('present')}; left out ${count('left_out')}.`,
  );
  const lost = entries.filter(({ status, restricts }) => status === 'left_out' && restricts).length;
  if (lost > 0) console.log(`Assent will not enforce the ${lost} marked LOST, which denied or asked.`);
  printUnmapped(plan);
}

async function importFile(file: string, options: ImportOptions) {
  const plan = await board(options.dryRun ? API.rules.previewImport : API.rules.import, {
    body: {
      text: await readText(file).catch((error: NodeJS.ErrnoException) => {
        throw error.code === 'ENOENT' || error.code === 'EISDIR'
          ? new Error(`There is no file at ${resolve(file)}.`)
          : error;
      }),
      path: file === '-' ? undefined : resolve(file),
      agent: options.everyAgent ? null : options.agent,
      project: options.everywhere ? null : options.project,
      agents: mapValues(options.mapAgent, (name) => (name === '*' ? null : name)),
      folders: mapValues(options.mapProject, (name) => (/^\.\.?([\\/]|$)/.test(name) ? resolve(name) : name)),
    },
  });
  print(options, plan, () => printPlan(plan, options.dryRun));
}

export function addFileCommands(rules: Command) {
  rules
    .command('import')
    .summary('Append the rules of a file')
    .description(
      'Appends the rules of a {"rules": […]} file, a Claude Code settings file, a Codex .rules file, a Gemini CLI policy, a Copilot CLI permissions-config.json or an opencode.json.\nRules that are already here are not added again. A broken file changes nothing.',
    )
    .argument('<file>', 'the file, or - for standard input')
    .option('--dry-run', 'show what would happen, and change nothing')
    .option('--json', 'print the outcome as JSON')
    .optionsGroup("For Assent's own export; each may be repeated:")
    .option('--map-agent <there=here>', "the agent here that gets an agent's rules, or * for every agent", pairs)
    .option('--map-project <there=here>', 'the project or folder here that stands for a folder in the file', pairs)
    .optionsGroup("For a client's own file:")
    .option('-a, --agent <name>', 'the agent that they bind (default: the connected client)')
    .addOption(new Option('--every-agent', 'bind every agent').conflicts('agent'))
    .option(
      '-p, --project <name>',
      'the project that they hold in (default: the one whose settings folder has the file)',
    )
    .addOption(new Option('--everywhere', 'let them hold everywhere').conflicts('project'))
    .addHelpText(
      'after',
      '\nExamples:\n  assent rules import --dry-run .claude/settings.local.json\n  assent rules import rules.json --map-project /Users/dev/shop=shop',
    )
    .action(importFile);

  rules
    .command('export')
    .description('Write the rules as a {"rules": […]} file')
    .argument('[file]', 'where to write (default: standard output)')
    .option('--json', 'changes nothing, since the file is JSON')
    .action(async (file: string | undefined) => {
      const text = ruleFileText(await board(API.rules.export));
      if (file && file !== '-') await writeFileAtomic(file, text);
      else process.stdout.write(text);
    });
}
