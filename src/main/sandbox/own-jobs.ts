// A line that starts a server, tries it and stops it needs nothing from outside: the job is in its own sandbox.
import type { RunEffect } from '../../shared/effect.ts';

/** A lone `&`, which leaves a process running. */
export const BACKGROUND = /(?<![&>|<])&(?![&>])/;

const STARTS_JOB = new RegExp(`${BACKGROUND.source}[\\s)]`);
const SIGNAL = /^(-s \w+|-\w+) (-- )?/;
const JOB = /^(\$!|\$\{!\}|%[\d%+-]*|\$\(jobs(-\w+)+\))$/;
const VARIABLE = /^\$\{?(\w+)\}?$/;

/** A loose match is safe here, since a confined `kill` cannot reach any process outside the line. */
export function stopsOwnJob({ summary, words: [program = '', ...rest] }: RunEffect, line: string): boolean {
  const startsAt = line.search(STARTS_JOB);
  if (summary !== 'stops_processes' || startsAt < 0) return false;
  if (program !== 'kill') return line.indexOf(program) > startsAt;
  const holdsJob = (name?: string) => name !== undefined && new RegExp(`\\b${name}="?\\$!`).test(line);
  const targets = rest.join(' ').replace(SIGNAL, '').replaceAll('"', '').replaceAll('(jobs -', '(jobs-').split(' ');
  return targets.every((target) => JOB.test(target) || holdsJob(VARIABLE.exec(target)?.[1]));
}

/** `$!` is an id within one command, and means another process to a later `kill`. */
export const hostIdNotes = (line: string, pids: () => number[]): string[] => {
  const left = line.includes('$!') ? pids() : [];
  return left.length > 0
    ? [
        `Process ids such as $! hold only within this command. To stop what it left running, run "kill ${left.join(' ')}" as a command of its own.`,
      ]
    : [];
};
