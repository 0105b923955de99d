// Answers the wrapper, and keeps the confined commands until their last processes have gone.
import { closeSync, constants, fstatSync, openSync, readSync, statSync, truncateSync } from 'node:fs';
import { messageOf } from '../../shared/errors.ts';
import { isWithin } from '../../shared/paths.ts';
import { quoteWord } from '../../shared/quoting.ts';
import type { Layout } from './layout.ts';
import type { Placeholders } from './placeholders.ts';
import { isAlive } from './processes.ts';
import type { Started } from './starter.ts';
import type { StartRequest, WrapperCall } from './wrapper.ts';

const CHECK_EVERY_MS = 1000;
const OUTPUT_BYTES = 64 * 1024;

const MOST_ATTEMPTS = 3;

type Prepare = (isRetry: boolean) => Promise<Started>;

/** Claims a request's ticket. The result prepares the command, as often as its start has to be tried. */
export type Claimer = (request: StartRequest, wrapper: WrapperCall) => Prepare | 'outside';

interface Running extends Started {
  call: WrapperCall;
  prepare: Prepare;
  attempts: number;
}

function tailOf(path: string): string {
  try {
    // Opening a pipe or a terminal would take the command's output from its reader.
    const stats = statSync(path, { throwIfNoEntry: false });
    if (!stats?.isFile() || stats.size === 0) return '';
    const file = openSync(path, constants.O_RDONLY | constants.O_NONBLOCK);
    const { size } = fstatSync(file);
    const bytes = Buffer.alloc(Math.min(size, OUTPUT_BYTES));
    readSync(file, bytes, { position: size - bytes.length });
    closeSync(file);
    return bytes.toString();
  } catch {
    return '';
  }
}

const printed = (lines: string[]) => lines.map((line) => `printf '%s\\n' ${quoteWord(line.replaceAll('\0', ''))} >&2`);

export class Commands {
  readonly #claim: Claimer;
  readonly #placeholders: Placeholders;
  readonly #onIdle: () => void;
  readonly #running = new Map<string, Running>();
  /** Finished calls whose files are deleted once the wrapper has read them. */
  readonly #spent = new Map<WrapperCall, number>();
  #timer?: NodeJS.Timeout;
  #starting = 0;
  #isChecking = false;
  #isClosed = false;

  constructor(claim: Claimer, placeholders: Placeholders, onIdle: () => void) {
    this.#claim = claim;
    this.#placeholders = placeholders;
    this.#onIdle = onIdle;
    // The first check removes the placeholders that a crash left behind.
    this.#startChecking();
  }

  get all(): Started['command'][] {
    return [...this.#running.values()].map(({ command }) => command);
  }

  get layouts(): Layout[] {
    return this.all.map(({ parts }) => parts.layout);
  }

  async receive(id: string, call: WrapperCall, [kind, value = '']: string[]): Promise<void> {
    const running = this.#running.get(id);
    if (kind === 'start' && !running) await this.#begin(id, call);
    else if (kind === 'again' && running) await this.#retry(id, running);
    else if (kind === 'end') await this.#end(id, call, Number(value));
    else if (kind === 'signal') running?.signals.received(value);
    else if (kind === 'witness') running?.signals.witnessed(value);
  }

  /** Ends every confined process, since the gate could no longer check what it creates. */
  async close(): Promise<void> {
    this.#isClosed = true;
    clearInterval(this.#timer);
    for (const command of this.all) command.stop();
    await Promise.allSettled(this.all.map((command) => (command.hasEnded ? command.review(false) : command.end())));
    for (const command of this.all) command.report();
    for (const id of [...this.#running.keys()]) this.#release(id);
    this.#placeholders.remove(() => true);
  }

  async #begin(id: string, call: WrapperCall): Promise<void> {
    this.#startChecking();
    let pid = 0;
    try {
      const request = call.request();
      pid = request.pid;
      const prepare = this.#claim(request, call);
      if (prepare !== 'outside') return await this.#start(id, { call, prepare, attempts: 1 });
      call.answer('reply', ['exec "$_shell" -c "$_script" 3>&- 4>&- 6<&- 7>&- 8>&- 9>&-']);
    } catch (error) {
      call.answer('reply', [`refuse ${quoteWord(messageOf(error))}`]);
    }
    this.#spent.set(call, pid);
  }

  async #start(id: string, attempt: Omit<Running, keyof Started>): Promise<void> {
    this.#starting++;
    try {
      // Review running commands first, so that their new control files are not in this command's baseline.
      await Promise.all(this.all.filter(({ hasEnded }) => hasEnded).map((command) => command.review(false)));
      const started = await attempt.prepare(attempt.attempts > 1);
      this.#running.set(id, { ...started, ...attempt });
      if (started.args) attempt.call.sendArguments(started.args);
      attempt.call.answer('reply', started.lines);
      started.command.parts.guard.lookAhead();
    } finally {
      this.#starting--;
      if (this.#isClosed && this.#running.size === 0) this.#placeholders.remove(() => true);
    }
  }

  /** bubblewrap fails, before the command runs, if a path has gone since it was listed. */
  async #retry(id: string, { call, prepare, attempts, command, held }: Running): Promise<void> {
    const { processes } = command.parts;
    const hasFailed = /^(bwrap|nsenter): |\/proc\/\d+\/fd\//.test(tailOf(call.file('errors')));
    if (!hasFailed || processes.hasRun || processes.exist() || attempts >= MOST_ATTEMPTS)
      return call.answer('reply', ['break']);
    held.close();
    await this.#start(id, { call, prepare, attempts: attempts + 1 }).then(
      () => command.parts.network?.end(),
      () => call.answer('reply', ['break']),
    );
  }

  async #end(id: string, call: WrapperCall, status: number): Promise<void> {
    const running = this.#running.get(id);
    if (!running) return call.answer('notes', []);
    const { command, held } = running;
    held.close();
    const errors = tailOf(call.file('errors')).trim();
    const output = tailOf(call.file('output')) || tailOf(`/proc/${command.parts.starter}/fd/7`);
    const notes = await command.end(status, output).catch((error: unknown) => [messageOf(error)]);
    call.answer('notes', printed([...(errors ? [errors] : []), ...notes.map((note) => `Assent: ${note}`)]));
    // After the answer, since these take milliseconds. No other call is served in between.
    if (!command.parts.processes.exist()) this.#release(id);
    command.report();
  }

  #startChecking(): void {
    this.#timer ??= setInterval(() => void this.#check(), CHECK_EVERY_MS).unref();
  }

  async #check(): Promise<void> {
    if (this.#isChecking) return;
    this.#isChecking = true;
    for (const [id, { command, call }] of this.#running) {
      const lasts = await command.check().catch(() => false);
      if (!lasts) this.#release(id);
      else if ((statSync(call.file('output'), { throwIfNoEntry: false })?.size ?? 0) > 100 * OUTPUT_BYTES)
        truncateSync(call.file('output'));
    }
    for (const [call, pid] of this.#spent) {
      if (pid > 0 && isAlive(pid)) continue;
      call.remove();
      this.#spent.delete(call);
    }
    this.#isChecking = false;
    this.#removeSparePlaceholders();
    if (this.#running.size + this.#starting === 0) this.#tidy();
  }

  #tidy(): void {
    this.#onIdle();
    if (this.#spent.size > 0) return;
    clearInterval(this.#timer);
    this.#timer = undefined;
  }

  #release(id: string): void {
    const running = this.#running.get(id);
    if (!running) return;
    this.#running.delete(id);
    this.#spent.set(running.call, running.command.parts.starter);
    running.held.close();
    running.command.stop();
    this.#removeSparePlaceholders();
  }

  #removeSparePlaceholders(): void {
    // Keep placeholders while a command starts, since removing one would undo that command's mount on it.
    if (this.#starting > 0) return;
    const needed = this.layouts.flatMap(({ entries }) => entries.filter(({ isMissing }) => isMissing));
    this.#placeholders.remove((placeholder) => !needed.some(({ path }) => isWithin(path, placeholder)));
  }
}
