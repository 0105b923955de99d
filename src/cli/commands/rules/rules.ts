import { Argument, InvalidArgumentError, Option, type Command } from 'commander';
import { API } from '../../../shared/api/index.ts';
import { REMEMBER_MS } from '../../../shared/approval.ts';
import { Only } from '../../../shared/permission.ts';
import type { NewRule, ReviewedRule, RuleFlags } from '../../../shared/rule-review.ts';
import type { Rule } from '../../../shared/rule.ts';
import { board } from '../../board.ts';
import { jsonCommand, type JsonOption } from '../../json-option.ts';
import { oneLine, print, printTable } from '../../output.ts';
import { addFileCommands } from './files.ts';
import { addReviewCommand } from './review.ts';
import { addNarrowCommand } from './narrow.ts';
import { accessOption, fullPath, ONLY_WORDS, RESULT_WORDS, typeOption, TYPES, type SubjectOptions } from './request.ts';

const RESULTS = { allow: 'Allowed', ask: 'AskUser', deny: 'Denied' } as const;
const SHORT_ID = 8;
const ID = 'the rule\'s id, or its beginning as "assent rules list" shows it';

interface AddOptions extends SubjectOptions {
  exact?: boolean;
  wildcards?: boolean;
  outside?: boolean;
  only?: Only;
  agent?: string;
  project?: string;
  folder?: string;
  for?: keyof typeof REMEMBER_MS;
  description?: string;
  curators: boolean;
}

const titleOf = ({ id, result, resourcePrefix }: Rule) =>
  `${id.slice(0, SHORT_ID)} (${RESULT_WORDS[result]} ${oneLine(resourcePrefix)})`;
const listed = (parts: unknown[]) => parts.filter(Boolean).join(', ');

const limitsOf = (rule: Rule) =>
  listed([
    rule.access,
    rule.exact && 'exact',
    rule.wildcards && 'wildcards',
    rule.outside && 'also outside the sandbox',
    rule.only && ONLY_WORDS[rule.only],
    rule.beingId && 'one agent',
    rule.projectId && 'one project',
    rule.folder && `in ${rule.folder}`,
    rule.result === 'Allowed' && !rule.coversCurators && 'not curators',
    rule.expiresAt && `until ${rule.expiresAt}`,
  ]);

const flagsOf = (enabled: boolean, { expired, shadowedBy, broad, narrower, unreadable }: RuleFlags) =>
  listed([
    !enabled && 'off',
    expired && 'expired',
    shadowedBy && `shadowed by #${shadowedBy.position}`,
    (broad ?? narrower) && 'broad',
    unreadable,
  ]);

function printRules({ rules }: { rules: ReviewedRule[] }) {
  if (rules.length === 0) return console.log('No rules. Add one with "assent rules add", or import a file.');
  printTable(
    ['#', 'ID', 'RESULT', 'TYPE', 'PREFIX', 'LIMITS', 'HITS', 'FLAGS'],
    rules.map((rule) => [
      String(rule.position),
      rule.id.slice(0, SHORT_ID),
      RESULT_WORDS[rule.result],
      rule.permissionType,
      rule.resourcePrefix,
      limitsOf(rule),
      String(rule.hits),
      flagsOf(rule.enabled, rule.flags),
    ]),
  );
  if (rules.some(({ flags }) => flags.narrower))
    console.log('\nSome broad rules can be narrowed. See "assent rules narrow".');
}

const PATH_OR_URL = /^(~|\.{0,2}\/|\.\w|[A-Za-z]:[\\/]|\w+:\/\/)\S*$/;

async function add(result: keyof typeof RESULTS, prefix: string, options: AddOptions, command: Command) {
  // A folder saved as a command prefix would protect nothing, so the type must be given.
  if (command.getOptionValueSource('type') === 'default' && PATH_OR_URL.test(prefix))
    throw new Error(`Say what "${prefix}" is: --type file, --type network, or --type command for a program.`);
  if (options.outside && (result !== 'allow' || options.type !== 'command'))
    throw new Error('--outside is for an allowed command. A deny or an ask holds outside the sandbox anyway.');
  const { type, access, exact, wildcards, outside, only, agent, project, folder, description, curators } = options;
  const rule: NewRule = {
    permissionType: TYPES[type],
    resourcePrefix: type === 'file' && prefix.trim() && !prefix.startsWith('**/') ? fullPath(prefix) : prefix,
    result: RESULTS[result],
    access,
    exact,
    wildcards,
    outside,
    only,
    agent,
    project,
    folder: folder && fullPath(folder),
    description,
    coversCurators: curators,
    expiresAt: options.for && new Date(Date.now() + REMEMBER_MS[options.for]).toISOString(),
  };
  print(options, await board(API.rules.add, { body: rule }), (placed) => {
    console.log(`Added ${titleOf(placed.rule)} at position ${placed.position}.`);
    if (placed.broad) console.log('This allow is dangerously broad. Consider a longer prefix.');
  });
}

function positionOf(text: string): number {
  const position = { top: 1, bottom: Number.MAX_SAFE_INTEGER }[text] ?? Number(text);
  if (Number.isSafeInteger(position) && position > 0) return position;
  throw new InvalidArgumentError('Give a number from 1, "top" or "bottom".');
}

export function addRulesCommand(program: Command) {
  const rules = program
    .command('rules')
    .summary('List, change, import and export the rules')
    .description('The rules are read from the top, and the first that matches is the one that counts.');

  jsonCommand(rules, 'list', 'List the rules in their order, with their flags', { isDefault: true })
    .option('--search <text>', 'only those whose prefix or description holds this')
    .action(async (options: JsonOption & { search?: string }) => {
      const all = await board(API.rules.list);
      const wanted = options.search?.toLowerCase() ?? '';
      const found = all.rules.filter((rule) =>
        `${rule.resourcePrefix}\n${rule.description}`.toLowerCase().includes(wanted),
      );
      print(
        options,
        { rules: found },
        found.length === 0 && wanted ? () => console.log('No rule matches.') : printRules,
      );
    });

  jsonCommand(rules, 'add', 'Add a rule; a deny or an ask goes above the first allow that it overlaps')
    .addArgument(new Argument('<result>').choices(Object.keys(RESULTS)))
    .argument('<prefix>', 'the first words of a command, a path, a host or a name')
    .addOption(typeOption())
    .addOption(accessOption('only reading or only writing (default: both)'))
    .option('--wildcards', 'let * stand for any text (needed for an allowed command, and with --exact)')
    .option('--outside', 'for an allowed command: also when it runs project code outside the sandbox')
    .option('--exact', 'only the prefix itself, and nothing longer')
    .addOption(
      new Option('--only <part>', 'for a command: only this part of what the prefix covers').choices(Only.options),
    )
    .option('-a, --agent <name>', 'only this agent, by name or id')
    .option('-p, --project <name>', 'only in this project, by name or id')
    .option('--folder <path>', 'for a command: only where it runs in this folder')
    .addOption(new Option('--for <time>', 'let it expire').choices(Object.keys(REMEMBER_MS)))
    .option('--description <text>', 'what the rule is for')
    .option('--no-curators', 'for an allow: keep asking when a curator does this')
    .addHelpText(
      'after',
      `
Examples:
  assent rules add allow "npm test" --project shop
  assent rules add allow kubectl --only reading
  assent rules add deny ~/Documents --type file
  assent rules add allow api.github.com --type network --access read --for 7d`,
    )
    .action(add);

  jsonCommand(rules, 'remove', 'Delete a rule')
    .argument('<id>', ID)
    .action(async (id: string, options: JsonOption) =>
      print(options, await board(API.rules.delete, { params: { id } }), ({ rule }) =>
        console.log(`Deleted ${titleOf(rule)}.`),
      ),
    );

  for (const [name, state] of [
    ['enable', 'on'],
    ['disable', 'off'],
  ] as const) {
    jsonCommand(rules, name, `Switch a rule ${state}`)
      .argument('<id>', ID)
      .action(async (id: string, options: JsonOption) =>
        print(options, await board(API.rules.change, { params: { id }, body: { enabled: state === 'on' } }), (rule) =>
          console.log(`Switched ${state} ${titleOf(rule)}.`),
        ),
      );
  }

  jsonCommand(rules, 'move', 'Move a rule to another place in the list')
    .argument('<id>', ID)
    .argument('<position>', 'a number from 1, "top" or "bottom"', positionOf)
    .action(async (id: string, position: number, options: JsonOption) =>
      print(options, await board(API.rules.move, { params: { id }, body: { position } }), (placed) =>
        console.log(`Moved ${titleOf(placed.rule)} to position ${placed.position}.`),
      ),
    );

  addNarrowCommand(rules);
  addFileCommands(rules);
  addReviewCommand(rules);
}
