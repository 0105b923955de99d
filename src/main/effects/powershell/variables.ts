import { computed, isNumber, literal, TOKEN } from '../argument.ts';
import { namedTempFolder } from '../machine.ts';
import { runEffect } from '../run-effect.ts';
import { assign } from '../shell/assignments.ts';
import { showsSecrets } from '../shell/builtin.ts';
import { withVariable } from '../shell/state.ts';
import { isSecretVariable } from '../shell/variables.ts';
import { windowsVariable } from '../windows/variables.ts';
import { oneOf } from './one-of.ts';
import type { Session } from './session.ts';
import { concatenate, NOTHING, scalar, textValue, unknownValue, type Value } from './values.ts';

/** PowerShell sets these to plain data. */
const AUTOMATIC_DATA = oneOf(String.raw`
  \? true false LastExitCode Matches PID Profile PSVersionTable PSEdition PSHome PSScriptRoot PSCommandPath PS(UI)?Culture
  Is(Windows|Linux|MacOS|CoreCLR)
`);

/** These expose the engine, or change how later commands are bound and run. */
const ENGINE = oneOf(String.raw`
  [$^] args input this foreach switch sender event\w* Error ErrorView ExecutionContext Host MyInvocation StackTrace ShellId OFS
  OutputEncoding ConsoleFileName NestedPromptLevel EnabledExperimentalFeatures FormatEnumerationLimit Maximum\w+Count Log\w+Event
  PS(Default|Native|Module|Session|Bound|Cmdlet|Debug|Email|Sender|Style)\w* Transcript (Confirm|WhatIf)Preference
`);

const environmentName = (name: string, { isWindows }: Session) => {
  const [, rest] = /^env:(.+)/i.exec(name) ?? [];
  return isWindows ? rest?.toUpperCase() : rest;
};

export function environmentValue(name: string, session: Session, isOnlyTested = false): Value {
  const { line, shell } = session;
  const { machine } = line.place;
  const set = shell.variables.get(name);
  const source = `$env:${name}`;
  if (!isOnlyTested && (set?.isSecret || (isSecretVariable(name) && (!set || set.computed)))) {
    // Reading a secret counts as showing it, since the analysis cannot follow a value through objects.
    line.effects.push(showsSecrets(runEffect([], [literal('Get-Item'), computed(`Env:${name}`)], shell.cwds[0])));
  }
  if (set) return scalar(set);
  const posixValue = name === 'HOME' ? machine.home : name === 'TMPDIR' && namedTempFolder(machine);
  const known = session.isWindows ? windowsVariable(name, machine) : posixValue;
  return known ? textValue(known) : scalar(computed(source, { kind: 'inherited' }));
}

export function currentFolder({ shell: { cwds, viaLink } }: Session): Value {
  const [cwd, other] = cwds;
  return { items: [cwd && !other && cwds.length === 1 && !viaLink ? literal(cwd) : computed('$PWD')], kind: 'objects' };
}

export function readVariable(name: string, session: Session, isOnlyTested = false): Value {
  const [key, source] = [name.toLowerCase(), `$${name}`];
  const inEnvironment = environmentName(name, session);
  if (inEnvironment) return environmentValue(inEnvironment, session, isOnlyTested);
  // Any other drive is a provider's: `${C:a.txt}` reads a file.
  if (name.includes(':') || ENGINE.test(name)) return session.notUnderstood(source);
  if (key === '_' || key === 'psitem') return session.current ?? unknownValue(source, 'objects');
  if (key === 'null') return NOTHING;
  if (key === 'home') return textValue(session.line.place.machine.home);
  if (key === 'pwd') return currentFolder(session);
  return session.scope.variables.get(key) ?? unknownValue(source, AUTOMATIC_DATA.test(name) ? 'data' : 'objects');
}

export function setEnvironment(name: string, value: Value, session: Session) {
  if (session.hasTooManyVariables) return void session.notUnderstood(`$env:${name} =`);
  const items = value.items.map((item) =>
    isNumber(item) && /^(0|[1-9]\d*)$/.test(item.text) ? literal(item.text) : item,
  );
  const [text = literal('')] = items.length > 0 ? concatenate([{ ...value, items }], `$env:${name}`).items : [];
  session.shell = assign({ name, value: text }, withVariable(session.shell, `export ${name}`, TOKEN), session.line);
}

const isReserved = (name: string) =>
  /:|^(_|psitem|home|pwd)$/i.test(name) || ENGINE.test(name) || AUTOMATIC_DATA.test(name);

export function writeVariable(name: string, value: Value, session: Session) {
  const inEnvironment = environmentName(name, session);
  if (inEnvironment) setEnvironment(inEnvironment, value, session);
  else if (isReserved(name) || session.hasTooManyVariables) session.notUnderstood(`$${name} =`);
  else if (name.toLowerCase() !== 'null') session.setVariable(name.toLowerCase(), value);
}
