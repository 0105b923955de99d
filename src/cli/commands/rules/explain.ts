import type { Command } from 'commander';
import { API } from '../../../shared/api/index.ts';
import { confinementSentence } from '../../../shared/confinement-words.ts';
import type { Decision, EffectTrace, Opinion, Source } from '../../../shared/decision.ts';
import { readable } from '../../../shared/gifts.ts';
import { english } from '../../../shared/messages/index.ts';
import { isDeciding, opinionsOf } from '../../../shared/trace.ts';
import { board } from '../../board.ts';
import { oneLine, print } from '../../output.ts';
import {
  exitWith,
  printVerdict,
  parseRequest,
  RESULT_WORDS,
  withRequestArguments,
  type RequestOptions,
} from './request.ts';

const SOURCES: Record<Source, string> = {
  authorize: 'authorization',
  tool_permission: 'tool permissions',
  self_protection: 'self-protection',
  sensitivity: 'sensitivity',
  remembered: 'remembered answer',
  script: 'policy script',
  pack: 'policy pack',
  rule: 'rule',
  command: 'its command',
  sandbox: 'sandbox',
  default: 'default',
};

function opinionLine(effect: EffectTrace, opinion: Opinion) {
  const { source, result, label, id } = opinion;
  const about = [label, source === 'tool_permission' && id, source === 'rule' && id && `(${id.slice(0, 8)})`].filter(
    Boolean,
  );
  const mark = isDeciding(effect, opinion) ? '>' : ' ';
  return `  ${mark} ${SOURCES[source].padEnd(18)} ${RESULT_WORDS[result].padEnd(6)} ${oneLine(about.join(' '))}`.trimEnd();
}

function printTrace(decision: Decision) {
  const { confinement, effects } = decision;
  printVerdict(decision);
  if (confinement) console.log(oneLine(english(confinementSentence(confinement, effects))));
  if (confinement?.claim) console.log(`The agent's reason (not checked): ${oneLine(confinement.claim)}`);
  for (const effect of effects) {
    const marks = [effect.sentence, effect.sensitive && 'sensitive', effect.onceOnly && 'once only'].filter(Boolean);
    console.log(
      `\n${RESULT_WORDS[effect.result]}: ${oneLine(readable(effect.permissionType, effect.resource, 'en'))}  (${marks.join(', ')})`,
    );
    for (const opinion of opinionsOf(effect)) console.log(opinionLine(effect, opinion));
  }
}

export function addExplainCommand(program: Command) {
  withRequestArguments(program.command('explain'))
    .summary('Show what would happen to a request, and why')
    .description(
      'Shows each effect of a request and every stage that has a say on it; ">" marks the one that decides.\nNobody is asked about the request, and nothing is recorded.',
    )
    .option('-a, --agent <name>', 'the agent that would ask, by name or id; needed where there is more than one')
    .addHelpText(
      'after',
      `
Examples:
  assent explain --agent "Claude Code" "npm test && git push"
  assent explain --shell powershell "Get-ChildItem src | Remove-Item"
  assent explain --type network --access write https://example.com/upload

Exit codes: 0 allowed, 1 denied, 2 failed, 3 a person would be asked.`,
    )
    .action(async (words: string[], options: RequestOptions & { agent?: string }) => {
      const request = { ...parseRequest(words, options), agent: options.agent };
      const decision = await board(API.permissions.try, { body: request });
      print(options, decision, printTrace);
      exitWith(decision);
    });
}
