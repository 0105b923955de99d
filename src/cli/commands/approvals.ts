import { Option, type Command } from 'commander';
import { API } from '../../shared/api/index.ts';
import { Remember, type Answer, type AnswerOutcome, type Approval } from '../../shared/approval.ts';
import { askerText, subjectOf } from '../../shared/headline.ts';
import { placeOfQuestion, titleText } from '../../shared/session-words.ts';
import { countdownOf } from '../../shared/time.ts';
import { board } from '../board.ts';
import { jsonCommand, type JsonOption } from '../json-option.ts';
import { explainNotFound } from '../not-found.ts';
import { oneLine, print, printTable } from '../output.ts';

type Approvals = Record<'approvals' | 'missed', Approval[]>;

export function timeLeft({ expiresAt }: Approval): string {
  const [count, unit] = countdownOf(Date.parse(expiresAt) - Date.now());
  return `${count} ${{ second: 's', minute: 'min', hour: 'h' }[unit]} left`;
}

function printApprovals({ approvals, missed }: Approvals) {
  if (approvals.length + missed.length === 0) return console.log('Nothing is waiting.');
  const row = (approval: Approval, state: string) => [
    approval.id,
    state,
    'agent' in approval ? askerText(approval.agent) : 'command line',
    approval.kind === 'request' ? approval.permissionType : approval.kind,
    subjectOf(approval),
    ...(approval.kind === 'request'
      ? [placeOfQuestion(approval), approval.session ? titleText(approval.session) : '']
      : []),
  ];
  printTable(
    ['ID', 'STATE', 'FROM', 'TYPE', 'REQUEST', 'WHERE', 'SESSION'],
    [...approvals.map((each) => row(each, timeLeft(each))), ...missed.map((each) => row(each, 'missed'))],
  );
}

export function printOutcome({ result, remembered, rules, notRemembered }: AnswerOutcome, wasToRemember: boolean) {
  console.log(`${result}.`);
  for (const { session, expiresAt, resourcePrefix } of remembered)
    console.log(`Remembered ${session ? 'for this session' : `until ${expiresAt}`}: ${oneLine(resourcePrefix)}`);
  for (const rule of rules) console.log(`Saved as a rule: ${oneLine(rule.resourcePrefix)}`);
  if (wasToRemember) for (const resource of notRemembered) console.log(`Will be asked again: ${oneLine(resource)}`);
}

function addAnswerCommand(approvals: Command, verb: string, result: Answer['result'], description: string) {
  jsonCommand(approvals, `${verb} <id>`, description)
    .addOption(new Option('--remember <time>', 'give the same answer to like requests').choices(Remember.options))
    .option('--keep', 'let a remembered answer outlast a restart')
    .option('--message <text>', 'a note for the agent')
    .action(async (id: string, { json, ...rest }: JsonOption & Pick<Answer, 'remember' | 'keep' | 'message'>) => {
      const outcome = await board(API.approvals.answer, {
        params: { id },
        body: {
          result,
          ...rest,
        },
      }).catch(explainNotFound('No waiting or missed question has that id. "assent approvals" lists them.'));
      print({ json }, outcome, () => printOutcome(outcome, rest.remember !== undefined));
    });
}

export function addApprovalsCommand(program: Command) {
  const approvals = program
    .command('approvals')
    .description('List the questions that wait for a person, and answer them')
    .addHelpText(
      'after',
      `
An answer needs ASSENT_BOARD_KEY, or a person who confirms it in Assent.

Examples:
  assent approvals
  assent approvals allow <id> --remember session
  assent approvals deny <id> --message "Open a pull request instead"`,
    );
  jsonCommand(approvals, 'list', 'List the waiting and missed questions', { isDefault: true }).action(
    async (options: JsonOption) => print(options, await board(API.approvals.list), printApprovals),
  );
  addAnswerCommand(approvals, 'allow', 'Allowed', 'Allow a request; a missed one may then be repeated once');
  addAnswerCommand(approvals, 'deny', 'Denied', 'Deny a request');
}
