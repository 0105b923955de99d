// The gate's side of `resources/confine.bash`. They talk through named pipes and files in the data folder, since the
// shell can use those without starting another program.
import { execFile, execFileSync } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { closeSync, constants, mkdirSync, openSync, readFileSync, rmSync, writeFileSync, writeSync } from 'node:fs';
import { Socket } from 'node:net';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import writeFileAtomic from 'write-file-atomic';
import { quoteWord } from '../../shared/quoting.ts';
import type { Environment } from './environment.ts';
import { systemProgram } from './network/system-program.ts';

/** The wrapper's descriptors: bubblewrap says on the first which process holds the sandbox, and waits on the second. */
export const [INFO_FD, ARGS_FD] = [5, 6];
/** A pipe takes this many bytes whole or not at all. Arguments that were cut short would leave a path unprotected. */
const PIPE_BUF = 4096;
const SPARE_PIPES = 8;
/** Starting `mkfifo` holds up the gate for milliseconds, so it waits until the client has its result. */
const RESTOCK_AFTER_MS = 20;
const CALL_FILES = ['pipe', 'args', 'names', 'request', 'guess', 'reply', 'notes', 'info', 'errors', 'output'] as const;

/** The wrapper adds the last option's value. If it is killed first, bubblewrap fails without running the command. */
const argumentBytes = (args: readonly string[]) => Buffer.from([...args, '--unsetenv', ''].join('\0'));
export const fitsPipe = (args: readonly string[]) => argumentBytes(args).length <= PIPE_BUF;

export const sandboxFolder = (dataFolder: string) => join(dataFolder, 'sandbox');
export const wrapperPath = (dataFolder: string) => join(sandboxFolder(dataFolder), 'confine');

/** For the gate's own process to call. The wrapper names every program in full, and `-p` keeps the caller's `BASH_ENV` and functions out of it. */
export function writeWrapper(dataFolder: string, appRoot: string): void {
  const variables = { folder: sandboxFolder(dataFolder), mkfifo: systemProgram('mkfifo'), tee: systemProgram('tee') };
  const settings = Object.entries(variables).map(([name, value]) => `_${name}=${quoteWord(value)}\n`);
  const body = readFileSync(join(appRoot, 'resources/confine.bash'), 'utf8');
  mkdirSync(join(sandboxFolder(dataFolder), 'sessions'), { recursive: true, mode: 0o700 });
  writeFileSync(join(sandboxFolder(dataFolder), 'pid'), `${process.pid}\n`, { mode: 0o600 });
  writeFileAtomic.sync(wrapperPath(dataFolder), `#!${systemProgram('bash')} -p\n${settings.join('')}\n${body}`, {
    mode: 0o700,
  });
}

export interface StartRequest {
  pid: number;
  /** `ticket`, `program` or `prefix`. */
  mode: string;
  ticket: string;
  script: string;
  shell: string;
  cwd: string;
  environment: Environment;
}

/** One run of the wrapper. */
export class WrapperCall {
  readonly #base: string;
  #replies = 0;

  constructor(base: string) {
    this.#base = base;
  }

  file(kind: (typeof CALL_FILES)[number]): string {
    return `${this.#base}.${kind}`;
  }

  request(): StartRequest {
    const [pid, mode = '', ticket = '', script = '', shell = '', cwd = '', ...variables] = readFileSync(
      this.file('request'),
      'utf8',
    ).split('\0');
    // It holds the variables' values.
    rmSync(this.file('request'));
    const pairs = variables
      .filter(Boolean)
      .map((each) => [each.slice(0, each.indexOf('=')), each.slice(each.indexOf('=') + 1)]);
    return {
      pid: Number(pid),
      mode,
      ticket,
      script,
      shell,
      cwd,
      environment: Object.fromEntries(pairs) as Environment,
    };
  }

  /** `lines` are shell code, which the wrapper runs. */
  answer(kind: 'guess' | 'reply' | 'notes', lines: string[]): void {
    if (lines.length > 0) writeFileSync(this.file(kind), lines.join('\n'), { mode: 0o600 });
    // It differs from the last, and is sent twice, since a read that times out in the wrapper can lose one.
    this.#send('pipe', Buffer.from((kind === 'reply' ? String(++this.#replies) : kind.charAt(0)).repeat(2)));
  }

  /** For the bubblewrap that a guess has started. It goes on once the wrapper has completed them. */
  sendArguments(args: readonly string[]): void {
    if (fitsPipe(args)) this.#send('args', argumentBytes(args));
  }

  remove(): void {
    for (const kind of CALL_FILES) rmSync(this.file(kind), { force: true });
  }

  #send(kind: 'pipe' | 'args', bytes: Buffer): void {
    try {
      const pipe = openSync(this.file(kind), constants.O_WRONLY | constants.O_NONBLOCK);
      writeSync(pipe, bytes);
      closeSync(pipe);
    } catch {
      // The wrapper was killed while it waited.
    }
  }
}

export class WrapperChannel {
  readonly #folder: string;
  readonly #requests: Socket;
  #spares = 0;

  /** `onMessage` gets each line that a wrapper sends: `start`, `again`, `signal NAME`, `witness NAME` or `end STATUS`. */
  constructor(folder: string, onMessage: (id: string, call: WrapperCall, words: string[]) => void) {
    this.#folder = folder;
    const [calls, requests] = [join(folder, 'calls'), join(folder, 'requests')];
    for (const path of [calls, requests]) rmSync(path, { recursive: true, force: true });
    mkdirSync(calls, { recursive: true, mode: 0o700 });
    execFileSync(systemProgram('mkfifo'), ['-m', '600', requests]);

    // Open for writing too, so that it never reaches its end when a wrapper closes it.
    const fd = openSync(requests, constants.O_RDWR | constants.O_NONBLOCK);
    this.#requests = new Socket({ fd, readable: true, writable: false }).unref();
    createInterface({ input: this.#requests }).on('line', (line) => {
      const [id = '', ...words] = line.split(' ');
      if (!/^[\w-]+$/.test(id)) return;
      if (words[0] === 'start') this.#spares = Math.max(0, this.#spares - 1);
      onMessage(id, new WrapperCall(join(calls, id)), words);
      if (words[0] === 'end') setTimeout(() => this.#restock(), RESTOCK_AFTER_MS).unref();
    });
  }

  /** Makes pipes in advance, which saves each command the start of `mkfifo`. */
  #restock(): void {
    if (this.#spares > 2) return;
    this.#spares += SPARE_PIPES;
    const calls = Array.from({ length: SPARE_PIPES }, () => join(this.#folder, 'calls', randomUUID()));
    const pipes = calls.flatMap((call) => [`${call}.args`, `${call}.pipe`]);
    execFile(systemProgram('mkfifo'), ['-m', '600', ...pipes], () => undefined);
  }

  close(): void {
    rmSync(join(this.#folder, 'requests'), { force: true });
    this.#requests.destroy();
  }
}
