import type { RunEffect } from '../../shared/effect.ts';
import { flatMap } from '../../shared/lists.ts';
import { quoteWord } from '../../shared/quoting.ts';
import { isArbitrary, leadOf, tokenOf, type Argument } from './argument.ts';

export function mayBeFlag(argument: Argument): boolean {
  const [lead, token] = [leadOf(argument), tokenOf(argument)];
  const continuesAFlag = /^-[^=]*$/.test(lead);
  if (token) return continuesAFlag && (!token.ofDigits || Boolean(token.tail));
  return isArbitrary(argument) && (argument.computed?.splits === true || lead === '' || continuesAFlag);
}

/** The fields of an effect that depend only on its words. */
export function wording(words: Argument[]): Pick<RunEffect, 'resource' | 'words' | 'literalWords'> {
  const firstComputed = words.findIndex(({ computed }) => computed);
  return {
    resource: words.map(({ text, computed, isGlob }) => (computed || isGlob ? text : quoteWord(text))).join(' '),
    words: words.map(({ text }) => text),
    literalWords: firstComputed < 0 ? words.length : firstComputed,
  };
}

/** A command of which nothing is known yet but its words. `assignments` are those that matter. */
export function runEffect(assignments: Argument[], argv: Argument[], cwd: string | undefined): RunEffect {
  const [program, ...args] = argv;
  const isFlag = ({ text }: Argument) => /^-./.test(text);
  const spellings = ({ text }: Argument) => [
    text,
    text.split('=')[0] ?? '',
    ...(/^-\w{2,20}$/.test(text) ? [...text.slice(1)].map((letter) => `-${letter}`) : []),
  ];
  const { resource, words, literalWords } = wording([...assignments, ...argv]);
  return {
    permissionType: 'CommandLine',
    resource,
    words,
    literalWords,
    summary: 'runs',
    nature: 'other',
    loose: {
      program: program?.text ?? '',
      flags: flatMap(args.filter(isFlag), spellings),
      operands: flatMap(args, (arg) => (isFlag(arg) ? (/=(.+)/s.exec(arg.text)?.[1] ?? []) : arg.text)),
      computedFlag: args.some(mayBeFlag),
      computedOperand: args.some(({ computed, isGlob }) => computed ?? isGlob),
    },
    actions: [],
    cwd,
  };
}

export function notUnderstood(text: string, cwd: string | undefined): RunEffect {
  return {
    ...runEffect([], [], cwd),
    resource: text,
    words: [text],
    summary: 'not_understood',
    opaque: true,
    runsProjectCode: true,
  };
}
