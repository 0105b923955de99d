import { computed, isNumber, tokenForAll, type Argument } from '../argument.ts';

/** The possible folders and variables of the shell at one point of a line. */
export interface State {
  /** Every folder that it could be in; `undefined` stands for one that is not known. */
  cwds: readonly (string | undefined)[];
  /** A `cd` went through a link, so the shell's idea of the parent folder is not the system's. */
  viaLink?: boolean;
  /** `export NAME` is a key too, for each name that the line has exported. */
  variables: ReadonlyMap<string, Argument>;
}

/** The states after a command: where it succeeded, and where it failed. An impossible one is absent. */
export interface Outcome {
  ok?: State;
  failed?: State;
  /** What it prints, if anything is known of that. */
  prints?: Argument;
}

const MOST_FOLDERS = 4;

export const either = (state: State, prints?: Argument): Outcome => ({ ok: state, failed: state, prints });

export const withVariable = (state: State, name: string, value: Argument): State => ({
  ...state,
  variables: new Map(state.variables).set(name, value),
});

function mergeValues(name: string, first: Argument | undefined, second: Argument | undefined): Argument {
  if (
    first &&
    (first === second ||
      (!first.computed && !second?.computed && first.text === second?.text && first.isGlob === second.isGlob))
  )
    return first;
  const token = first && second && tokenForAll([first, second]);
  return token ?? { ...computed(`$${name}`), isSecret: first?.isSecret || second?.isSecret };
}

/** Merges states into one that covers them all. */
export function merge(...states: (State | undefined)[]): State | undefined {
  return states.reduce((first, second) => {
    if (!first || !second || first === second) return first ?? second;
    const cwds = [...new Set([...first.cwds, ...second.cwds])];
    const names =
      first.variables === second.variables ? [] : new Set([...first.variables.keys(), ...second.variables.keys()]);
    const variables = new Map(first.variables);
    for (const name of names)
      variables.set(name, mergeValues(name, first.variables.get(name), second.variables.get(name)));
    return {
      cwds: cwds.length > MOST_FOLDERS ? [...new Set([...cwds.slice(0, MOST_FOLDERS), undefined])] : cwds,
      viaLink: first.viaLink || second.viaLink,
      variables: first.variables === second.variables ? first.variables : variables,
    };
  }, undefined);
}

export const afterEither = ({ ok, failed }: Outcome) => merge(ok, failed);

const signature = ({ cwds, variables }: State) =>
  JSON.stringify([
    cwds,
    Array.from(variables, ([name, value]) => [
      name,
      value.text,
      value.computed?.origin.kind,
      isNumber(value),
      value.isSecret,
    ]),
  ]);

export const isSame = (first: State, second: State) => first === second || signature(first) === signature(second);
