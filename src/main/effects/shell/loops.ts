import type { For, Select } from 'unbash';
import { computed, literal, tokenForAll, type Argument } from '../argument.ts';
import { assign } from './assignments.ts';
import { expandWord } from './expand.ts';
import type { Line } from './line.ts';
import { either, isSame, merge, type Outcome, type State } from './state.ts';

/** Walks a loop's body once, and returns the state at its end if it gets there. */
type Body = (from: State) => State | undefined;

const MOST_ITEMS = 30;

/** The state after one more turn or none. A turn may also end at a `break` or a `continue`. */
function afterTurn(from: State, { jumps }: Line, body: Body): State {
  const earlier = jumps.length;
  const end = body(from);
  return merge(from, end, ...jumps.slice(earlier)) ?? from;
}

/** Walks a loop until its state stops changing. Merging only discards knowledge, so this ends quickly. */
export function repeat(state: State, line: Line, body: Body): Outcome {
  for (;;) {
    const next = afterTurn(state, line, body);
    if (isSame(state, next)) return either(next);
    state = next;
  }
}

/** A short list is walked item by item; a long one once, with a value that stands for them all. */
export function forEach({ type, name, wordlist }: For | Select, state: State, line: Line, body: Body): Outcome {
  const items = wordlist?.flatMap((word) => expandWord(word, state, line)) ?? [computed('$@')];
  const turnWith = (value: Argument) => (from: State) => body(assign({ name: name.value, value }, from, line));
  if (items.length > MOST_ITEMS || type === 'Select') {
    const any = { ...computed(`$${name.value}`), isSecret: items.some(({ isSecret }) => isSecret) };
    return repeat(state, line, turnWith(tokenForAll(items) ?? any));
  }
  let end = state;
  for (const item of items.length > 0 ? items : [literal('')]) {
    const isMany = item.computed ?? item.isGlob;
    end = isMany ? (repeat(end, line, turnWith(item)).ok ?? end) : afterTurn(end, line, turnWith(item));
  }
  return either(end);
}
