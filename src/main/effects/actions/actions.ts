import { programName } from '../../../shared/commands.ts';
import type { Action, RunEffect } from '../../../shared/effect.ts';
import { flatMap } from '../../../shared/lists.ts';
import type { Summary } from '../../../shared/messages/effects.ts';
import type { Argument } from '../argument.ts';
import { anchoredAt } from '../folders.ts';
import { realPath } from '../machine.ts';
import type { Flag } from '../programs/flags.ts';
import type { Invocation } from '../programs/invocation.ts';
import type { Reading } from '../programs/reading.ts';
import type { Traits } from '../programs/traits.ts';
import { pushActions } from './git-push.ts';
import { localWorkAction } from './local-git.ts';
import { unlistedAction } from './unlisted.ts';
import { changesAction } from './vocabulary.ts';

export type Actions = Pick<RunEffect, 'actions' | 'hasImpliedTarget'>;

/** One command, as its table entry has read it. */
export interface ReadCommand {
  call: Invocation;
  reading: Reading;
  /** What the entry says, before the line's assignments are counted against it. */
  traits: Traits;
  program: Argument;
  words: Argument[];
}

/** The tables list every dangerous flag of these, and any operand is only a file, a branch or a remote. */
const LOCAL_WORK: (Summary | undefined)[] = ['stages', 'commits', 'fetches', 'changes_repository'];

const textsOf = (words: Argument[]) => words.map(({ text }) => text);
const wordsThrough = (words: Argument[], last: Argument) => words.slice(0, words.indexOf(last) + 1);
const isLiteral = (words: Argument[]) => words.every(({ computed, isGlob }) => !computed && !isGlob);
const action = (words: string[] | undefined): Action[] => (words ? [{ only: 'action', words }] : []);

/** For a tool that reaches outside, suggest all of its reads, since they are many and equally harmless. */
function readingActions({ words, program, reading }: ReadCommand, readsOutside: boolean): Action[] {
  const ends = [...new Set(readsOutside ? [program, reading.head] : [reading.head, program])];
  return ends
    .map((end) => wordsThrough(words, end))
    .filter(isLiteral)
    .map((prefix) => ({ only: 'reading', words: textsOf(prefix) }));
}

/** The program, its subcommands, and the flags and operands that make it a different action. */
function listedAction({ call, reading, traits, program, words }: ReadCommand, isLocal: boolean): string[] | undefined {
  const count = typeof traits.keep === 'number' ? traits.keep : 0;
  if (call.operands.length < count || (reading.computedFlag && !isLocal)) return undefined;
  const isKept = ({ spellings, traits: flagTraits, isUnknown }: Flag) =>
    flagTraits !== undefined || (isLocal ? spellings.some((name) => changesAction(name, !isUnknown)) : isUnknown);
  const flagWords = new Set(flatMap(call.flags, ({ source }) => source));
  const operands = new Set(call.operands);
  // An unknown flag's value is read as an operand, so every operand stays.
  const keepsOperands = !isLocal && call.hasUnlistedFlag;
  const isKeptOperand = ({ text }: Argument, index: number) =>
    index < count ||
    keepsOperands ||
    (!isLocal && text.includes('://')) ||
    (text.startsWith('-') && changesAction(text.split('=')[0] ?? '', false));
  const kept = new Set([
    ...wordsThrough(words, program),
    ...words.filter((word) => !flagWords.has(word) && !operands.has(word) && word.text !== '--'),
    ...flatMap(call.flags.filter(isKept), ({ source }) => source),
    ...call.operands.filter(isKeptOperand),
  ]);
  const named = words.filter((word) => kept.has(word));
  return isLiteral(named) ? [...textsOf(named), ...(traits.actionWords ?? [])] : undefined;
}

/** A runner's action is all of its own words, then the action of the command that it runs. */
function runnerActions(words: Argument[], { firstWord, effect }: NonNullable<Traits['delegatesTo']>): Actions {
  const own = words.slice(0, Math.max(0, words.indexOf(firstWord)));
  const [inner] = effect.actions;
  const hasAction = inner?.only === 'action' && effect.nature !== 'free' && own.length > 0 && isLiteral(own);
  return {
    actions: action(hasAction && !effect.hasImpliedTarget ? [...textsOf(own), ...inner.words] : undefined),
    hasImpliedTarget: effect.hasImpliedTarget,
  };
}

/** As in `kubectl apply -f -`, the same words make another change when the input differs. */
const changesWhatInputSays = ({ call, words }: ReadCommand) =>
  call.history.some(({ callsService }) => callsService) &&
  call.history.some(({ does }) => does === 'changes_outside') &&
  words.some(({ text }) => /^(-\w|.*=)?(-|\/dev\/stdin)$/.test(text));

/** Whether a word is a scratch file, given to a program that the agent could have built in the project or in scratch. */
function isScratchFileOfBuild({ call, program, traits }: ReadCommand, word: string): boolean {
  if (traits.does || ![program.text, word].every((text) => /[\\/]/.test(text))) return false;
  const { place } = call;
  const [built, file] = [program.text, word]
    .map((text) => anchoredAt(text, place))
    .map((path) => path && realPath(path, place.machine.disk));
  if (!built || !file || !(place.projectRoot?.(built) ?? place.isScratch(built))) return false;
  return place.isScratch(file) && !place.machine.scratch.includes(file);
}

function plainActions(command: ReadCommand): Action[] {
  const { traits, words, program } = command;
  const { nature, does, keep } = traits;
  if (does === 'reads_outside') return readingActions(command, true);
  if (keep === 'exact' || nature === 'free') return [];
  if (nature === 'reads') return readingActions(command, false);
  const isLocal = nature === 'task' || nature === 'edits' || LOCAL_WORK.includes(does);
  if (isLocal || keep === 0 || traits.actionWords) {
    const listed = listedAction(command, isLocal);
    return [...action(listed), ...localWorkAction(listed)];
  }

  const assignments = words.slice(0, words.indexOf(program));
  const rest =
    isLiteral(assignments) &&
    unlistedAction(words.slice(assignments.length), does === 'runs_script', (word) =>
      isScratchFileOfBuild(command, word),
    );
  return action(rest ? [...textsOf(assignments), ...rest] : undefined);
}

/** What a person may remember of a command besides its exact words, the suggestion first. */
export function actionsOf(command: ReadCommand): Actions {
  const { call, reading, traits, program, words } = command;
  if (call.traits.opaque) return { actions: [] };
  if (programName(program.text) === 'git' && reading.subcommands[0]?.includes('push'))
    return pushActions(call, wordsThrough(words, reading.head));
  if (changesWhatInputSays(command)) return { actions: [], hasImpliedTarget: true };
  if (call.traits.sensitive ?? call.traits.onceOnly) return { actions: [] };
  return traits.delegatesTo ? runnerActions(words, traits.delegatesTo) : { actions: plainActions(command) };
}
