// Stopping a process that the session itself started in the sandbox needs no question.
import { existsSync } from 'node:fs';
import { readdir, readFile } from 'node:fs/promises';
import type { Effect, RunEffect } from '../../shared/effect.ts';
import { commandsIn } from '../sandbox/placement.ts';

const SIGNAL = /^-(\d{1,2}|(SIG)?(TERM|KILL|INT|HUP|QUIT))$/;
const PID = /^[1-9]\d{0,6}$/;
const PGREP = /^"?\$\(pgrep (?:-f )?(["']?)([^"'()$`]+)\1\)"?$/;
/** Literal text, in which `.` and `.*` stand for other text. */
const SIMPLE_PATTERN = /^\w([\w :/@=,-]|\.\*?)*$/;
const MOST_TARGETS = 20;
/** A loop or a delay runs the command later, when other processes may match. */
const MAY_RUN_LATER = /\b(for|while|until|trap|watch|xargs)\b/;

/** At least the processes that `pgrep` would find, with or without `-f`. */
async function processesLike(pattern: string): Promise<number[] | undefined> {
  if (!SIMPLE_PATTERN.test(pattern)) return undefined;
  const pieces = pattern.split(/\.\*?| /);
  const read = (path: string) => readFile(path, 'utf8').catch(() => '');
  const found: number[] = [];
  for (const pid of (await readdir('/proc')).filter((name) => PID.test(name))) {
    const text = (await Promise.all([read(`/proc/${pid}/comm`), read(`/proc/${pid}/cmdline`)])).join('');
    if (pieces.every((piece) => text.includes(piece))) found.push(Number(pid));
  }
  return found;
}

/** The running processes that the command would signal. Nothing if that cannot be told. */
async function targetsOf({ words: [program, ...rest], loose }: RunEffect): Promise<number[] | undefined> {
  const operands = SIGNAL.test(rest[0] ?? '') ? rest.slice(1) : rest;
  if (program === 'pkill') {
    const [pattern, other] = operands[0] === '-f' ? operands.slice(1) : operands;
    // The shell would replace an unquoted `a.*` with a file's name, which could be any pattern.
    return pattern && other === undefined && !loose.computedOperand ? processesLike(pattern) : undefined;
  }
  if (program !== 'kill' || operands.length === 0 || operands.length > MOST_TARGETS) return undefined;
  if (operands.every((word) => PID.test(word))) return operands.map(Number).filter((pid) => existsSync(`/proc/${pid}`));
  const [, quote, pattern] = PGREP.exec(operands.join(' ')) ?? [];
  return pattern && (quote || !pattern.includes('*')) ? processesLike(pattern) : undefined;
}

/** Marks the commands at the start of a line that stop no process but the session's own. */
export async function markOwnProcesses(effects: readonly Effect[], line: string, isOwn: (pid: number) => boolean) {
  if (process.platform !== 'linux' || MAY_RUN_LATER.test(line.replace(/^\s*#.*/gm, ''))) return;
  for (const command of commandsIn(effects)) {
    if (/^(cd|echo|pgrep|true)$/.test(command.words[0] ?? '')) continue;
    if (command.summary !== 'stops_processes' || command.opaque) return;
    if ((await targetsOf(command))?.every(isOwn)) command.summary = 'stops_own_processes';
  }
}
