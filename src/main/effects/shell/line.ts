import type { SyntaxNode } from 'unbash';
import type { Effect } from '../../../shared/effect.ts';
import { invalid } from '../../../shared/errors.ts';
import { LIMITS } from '../../../shared/limits.ts';
import { msg } from '../../../shared/messages/index.ts';
import type { Argument } from '../argument.ts';
import type { Place } from '../place.ts';
import { notUnderstood } from '../run-effect.ts';
import type { Outcome, State } from './state.ts';

const MOST_STEPS = 5000;
const MOST_HEREDOCS = 500;
const MOST_WORDS = 20_000;
const MOST_CHARACTERS = 10 * LIMITS.resourceLength;

const tooDeep = () => invalid(msg('error.request.commandTooDeep', { limit: LIMITS.shellDepth }));

/** Refuses many unclosed substitutions or heredocs, which make the parser take quadratic time. */
export function refuseSlowToParse(source: string) {
  if (!/<<|\(/.test(source)) return;
  if (source.split('\n').some((text) => text.split('<<').length - 1 > MOST_HEREDOCS))
    throw invalid(msg('error.request.tooManyHeredocs', { limit: MOST_HEREDOCS }));
  let depth = 0;
  for (const [bracket] of source.matchAll(/[$<>]\(|\)/g)) {
    depth = bracket === ')' ? Math.max(0, depth - 1) : depth + 1;
    if (depth > 2 * LIMITS.shellDepth) throw tooDeep();
  }
}

/** Lets the other modules call the walker without an import cycle. */
export interface Walker {
  script(source: string, state: State, stdin?: Argument): Outcome;
  powerShell(source: string, state: State): void;
  /** The substitutions that a node holds, each as a subshell. Returns what the node prints, if it is one itself. */
  substitutions(node: SyntaxNode, state: State): Argument | undefined;
}

/** What is gathered while one command line is walked. */
export class Line {
  /** The shell keywords that it uses, each with its folder. */
  readonly keywords = new Map<string, string | undefined>();
  readonly effects: Effect[] = [];
  place: Place;
  readonly walker: Walker;
  /** The states at each `break` and `continue`. */
  readonly jumps: State[] = [];
  /** The line has made a link, so later paths cannot be resolved on the disk. */
  hasLinked = false;
  /** The line may have given a folder a name that looks like a file's. */
  hasMovedFolder = false;
  /** The shell has been told to print each command, with its variables' values. */
  isTraced = false;
  usesSecret = false;
  #depth = 0;
  #steps = 0;
  #words = 0;
  #characters = 0;

  constructor(place: Place, walkerOf: (line: Line) => Walker) {
    this.place = place;
    this.walker = walkerOf(this);
  }

  /** Walks a part of the line whose paths are read differently, as they are inside `wsl`. */
  inPlace<T>(place: Place, work: () => T): T {
    const outer = this.place;
    this.place = place;
    const result = work();
    this.place = outer;
    return result;
  }

  markNotUnderstood(text: string, { cwds }: State) {
    this.effects.push(notUnderstood(text, cwds[0]));
  }

  /** Counts words against their limits. Loops, variables and wrappers make more of them than the line holds. */
  count(words: Argument[]) {
    this.#words += words.length;
    for (const { text } of words) this.#characters += text.length;
    if (this.#words > MOST_WORDS) throw invalid(msg('error.request.tooManyWords', { limit: MOST_WORDS }));
    if (this.#characters > MOST_CHARACTERS)
      throw invalid(msg('error.request.commandTooLong', { limit: MOST_CHARACTERS }));
  }

  /** Counts a step and a level of nesting against their limits. */
  nested<T>(work: () => T): T {
    if (++this.#steps > MOST_STEPS) throw invalid(msg('error.request.tooManySteps', { limit: MOST_STEPS }));
    if (this.effects.length > 4 * LIMITS.effectsPerRequest)
      throw invalid(msg('error.request.commandTooLarge', { limit: LIMITS.effectsPerRequest }));
    if (++this.#depth > LIMITS.shellDepth) throw tooDeep();
    const result = work();
    this.#depth--;
    return result;
  }
}
