import type { Search } from './search/search.ts';

/** What is known of a value that exists only when the line runs. */
export type Origin =
  /**
   * A hash, a number or a branch: no spaces, no `..`, and not a flag, but possibly empty.
   * `tail` is the word's literal text after its lead, and `ofDigits` says that every computed part is a number.
   */
  | { kind: 'token'; tail?: string; ofDigits?: boolean }
  /** Paths that a search of these folders turns up. */
  | {
      kind: 'paths';
      roots: Argument[];
      cwd: string | undefined;
      search: Search;
      /** git lists them, so a tracked file is among them even if it is ignored. */
      areTracked?: boolean;
      /** Each reaches the program as one word, as with `find -exec`. */
      areWhole?: boolean;
    }
  /** A variable of the environment, which the line did not set. */
  | { kind: 'inherited' }
  | { kind: 'unknown' };

/** One word as a program receives it. */
export interface Argument {
  /** Its value; a computed part stands as it was written. */
  text: string;
  isGlob?: boolean;
  computed?: {
    /** The literal text before the first computed part. */
    lead: string;
    origin: Origin;
    /** It is unquoted, so it may turn into any number of words. */
    splits?: boolean;
  };
  /** It holds a variable whose name says that it is a secret. */
  isSecret?: boolean;
  /** It is a here-document or a here-string, and its command's only input. */
  isHereText?: boolean;
}

export const literal = (text: string): Argument => ({ text });

export const computed = (text: string, origin: Origin = { kind: 'unknown' }): Argument => ({
  text,
  computed: { lead: '', origin },
});

export const TOKEN = computed('…', { kind: 'token' });

export const NUMBER = computed('…', { kind: 'token', ofDigits: true });

export const tokenOf = ({ computed }: Argument) => (computed?.origin.kind === 'token' ? computed.origin : undefined);

/** Digits, or a token with nothing written around it. */
export const isBareToken = (value: Argument) =>
  value.computed
    ? tokenOf(value) !== undefined && !value.computed.lead && !tokenOf(value)?.tail
    : /^\d+$/.test(value.text);

export const isNumber = (value: Argument) =>
  isBareToken(value) && (!value.computed || tokenOf(value)?.ofDigits === true);

/** One value that stands for all of these, if they are tokens. */
export const tokenForAll = (values: Argument[]) =>
  values.every(isNumber) ? NUMBER : values.every(isBareToken) ? TOKEN : undefined;

/** Whether each line of this input is a token, or one of a search's paths. */
export const hasKnownLines = (input: Argument) =>
  input.computed !== undefined && (input.computed.origin.kind === 'paths' || isBareToken(input));

export const isArbitrary = ({ computed }: Argument) =>
  computed?.origin.kind === 'unknown' || computed?.origin.kind === 'inherited';

/** A glob or a list of paths: any number of words, each with whatever text a file's name has. */
export const mayBeMany = ({ isGlob, computed }: Argument) => isGlob === true || computed?.origin.kind === 'paths';

/** The text that is sure to begin it. */
export const leadOf = (argument: Argument) => argument.computed?.lead ?? argument.text;

/** The rest of an argument, such as the value in `--output=x`. */
export function after(argument: Argument, length: number): Argument {
  const { text, computed } = argument;
  return {
    ...argument,
    text: text.slice(length),
    computed: computed && { ...computed, lead: computed.lead.slice(length) },
  };
}
