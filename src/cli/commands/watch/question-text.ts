// A question as lines for a terminal. Every line of an agent's text has a bar before it, so none can pass for Assent's own.
import type { Approval, AskedEffect, RequestQuestion } from '../../../shared/approval.ts';
import { diffLinesOf } from '../../../shared/diff-lines.ts';
import { headlineOf, subjectOf } from '../../../shared/headline.ts';
import { placeOfQuestion, titleText } from '../../../shared/session-words.ts';
import { visible } from '../../../shared/visible.ts';

const TITLE_LENGTH = 60;
const MARKS = { Allowed: '✓', AskUser: '?', Denied: '✗' } as const;

/** Breaks lines before the terminal would. Any character outside ASCII is counted as two columns, which is the most. */
function quoted(text: string, columns: number): string[] {
  const width = Math.max(10, columns - 5);
  return visible(text)
    .replaceAll('\t', '  ')
    .split('\n')
    .flatMap((line) => {
      const rows = [];
      let [row, used] = ['', 0];
      for (const character of line) {
        const needed = character > '~' ? 2 : 1;
        if (used + needed > width) {
          rows.push(row);
          [row, used] = ['', 0];
        }
        row += character;
        used += needed;
      }
      return [...rows, row].map((each, index) => `  ${index === 0 ? '│' : '┆'} ${each}`);
    });
}

const effectText = ({ result, resource, sentence, sensitive, onceOnly }: AskedEffect) =>
  `${MARKS[result]} ${resource} (${sentence}${(sensitive ?? onceOnly) ? '; SENSITIVE' : ''})`;

function rememberedText({ result, scopes, suggested, allowCanBeRemembered }: AskedEffect): string[] {
  const scope = result === 'AskUser' && allowCanBeRemembered ? scopes[suggested] : undefined;
  return scope ? [`${scope.resourcePrefix}${scope.exact ? '' : ' …'}`] : [];
}

type Part = [label: string, text: string | undefined];

function requestParts(question: RequestQuestion): Part[] {
  const {
    project,
    cwd,
    claim,
    details,
    runningCommand,
    resolvedName,
    session,
    facts = [],
    changes = [],
    confinement,
    effects,
  } = question;
  return [
    ['In', [project?.name, cwd].filter(Boolean).join(', ')],
    [
      'Session',
      session && [placeOfQuestion(question, 'en'), titleText(session, 'en', TITLE_LENGTH)].filter(Boolean).join(' · '),
    ],
    ['For the running command', runningCommand],
    ['Reached by the name', resolvedName],
    ['Assent found', facts.map(({ kind, text }) => `${kind}: ${text}`).join('\n')],
    ["The agent's own claim", claim],
    ['Arguments', details],
    ...changes.map((change): Part => [
      change.replacesUnshown ? 'Replaces a file that cannot be shown' : 'Change',
      [change.path, ...diffLinesOf(change).map(({ sign, text }) => sign + text)].join('\n'),
    ]),
    [
      confinement?.isConfined === false ? 'Effects, outside the sandbox' : 'Effects',
      effects.map(effectText).join('\n'),
    ],
    ['Allowing with a time remembers', effects.flatMap(rememberedText).join('\n')],
  ];
}

function partsOf(approval: Approval): Part[] {
  if (approval.kind === 'request') return requestParts(approval);
  if (approval.kind === 'administration') return [['Call', `${approval.route}\n${approval.details}`.trim()]];
  return [
    ['Rule', JSON.stringify(approval.rule, null, 2)],
    ["The agent's own claim", approval.claim],
  ];
}

export function questionLines(approval: Approval, number: number, state: string, columns: number): string[] {
  const body = [
    ...quoted(subjectOf(approval), columns),
    ...partsOf(approval).flatMap(([label, text]) => (text ? [`  ${label}:`, ...quoted(text, columns)] : [])),
  ];
  // Print the line count, since the start of a long request may have scrolled away.
  return [
    '',
    `#${number} ${headlineOf(approval, 'en').replace(/[\n\t]/g, ' ')}`,
    ...body,
    `#${number}, ${body.length} lines, ${state}. Type "a ${number}" to allow or "d ${number}" to deny.`,
  ];
}
