// Which allowed call a starting command belongs to. A ticket is used once.
import { randomUUID } from 'node:crypto';
import { appendFileSync, existsSync, readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { shortHash } from './caches.ts';
import type { Environment } from './environment.ts';
import { lineKind } from './line-kind.ts';
import type { ConnectionJudge } from './network/judge.ts';
import type { PathAccess, Profile } from './profile.ts';
import type { Refusal } from './refusals.ts';

/** A call that was allowed as confined. */
export interface ConfinedCall {
  command: string;
  profile: Profile;
  /** Paths that the line names and was not given. A refusal of one is reported even if the line hides its errors. */
  named?: readonly PathAccess[];
  /** For `stopSession`. */
  sessionId?: string;
  /** Calls with the same key share a network. */
  networkKey: string;
  judge: ConnectionJudge;
  /** Asked every second. Its processes are ended once this is false. */
  mayRun?: () => boolean;
  onRefusal(refusal: Refusal): void;
  /** The foreground command has exited. */
  onEnd?(outcome: Outcome): unknown;
}

export interface Outcome {
  status: number | undefined;
  leftProcesses: boolean;
}

/** What a client's own script holds. */
export interface Script {
  command: string;
  reads: string[];
  writes?: string;
}

/** A call of a client that starts every command through the wrapper, with no way to pass it a ticket. */
export interface Expected {
  /** The session, as the wrapper's variables will name it. */
  session: string | undefined;
  command: string;
  /** Left out, the call was allowed outside. */
  ticket?: string;
  readScript: (script: string, environment: Environment) => Script;
}

export type Claim = { call: ConfinedCall; script: Script } | { refused: string } | 'outside';

interface Session {
  readScript: Expected['readScript'];
  waiting: { command: string; call?: ConfinedCall }[];
  /** The latest confined call that was not widened, without the extra access that its own command got. */
  plain?: ConfinedCall;
}

const UNNAMED = 'unnamed';
const MOST_TICKETS = 1000;
const MOST_WAITING = 100;
const MOST_SESSIONS = 200;
const RECORD_MS = 30 * 24 * 3600_000;
const NO_TICKET = { refused: 'its permission was used up, or Assent has restarted since. Run it again.' };

const nameOf = (session: string | undefined) => (session && /^[\w-]{1,100}$/.test(session) ? session : UNNAMED);
const isWidened = ({ profile }: ConfinedCall) =>
  profile.opened.length + profile.variables.length + profile.hosts.length > 0;

/** Strips the access that the call's own command got, such as writing git's settings, so another line can use it. */
function forAnyLine(call: ConfinedCall, earlier?: ConfinedCall): ConfinedCall {
  const searched = [...new Set([...(earlier?.profile.searched ?? []), ...call.profile.searched])].slice(-MOST_WAITING);
  return { ...call, profile: { ...call.profile, ...lineKind(), searched }, named: [], onEnd: undefined };
}

export function dropOldest(map: Map<string, unknown>, most: number) {
  for (const key of map.keys()) if (map.size > most) map.delete(key);
}

export class Tickets {
  /** A file for each session, with a hash of each command that it was allowed as confined. It outlasts a restart. */
  readonly #records: string;
  readonly #calls = new Map<string, ConfinedCall>();
  readonly #sessions = new Map<string, Session>();

  constructor(records: string) {
    this.#records = records;
    if (!existsSync(records)) return;
    for (const file of readdirSync(records).map((name) => join(records, name)))
      if (Date.now() - statSync(file).mtimeMs > RECORD_MS) rmSync(file);
  }

  issue(call: ConfinedCall): string {
    const ticket = randomUUID();
    this.#calls.set(ticket, call);
    dropOldest(this.#calls, MOST_TICKETS);
    return ticket;
  }

  /** Throws if a confined call cannot be put on record, and so must be denied. */
  expect({ session, command, ticket, readScript }: Expected): void {
    const name = nameOf(session);
    const call = ticket === undefined ? undefined : this.#take(ticket);
    if (ticket !== undefined && !call) throw new Error('The ticket is not known.');
    if (call) appendFileSync(join(this.#records, name), `${shortHash(command)}\n`, { mode: 0o600 });
    // The wrapper does not ask for a session that has no record, so nothing would claim the call.
    else if (!this.#hasRecord(name) && !this.#hasRecord(UNNAMED)) return;

    const known = this.#sessions.get(name) ?? { readScript, waiting: [] };
    this.#sessions.delete(name);
    this.#sessions.set(name, known);
    dropOldest(this.#sessions, MOST_SESSIONS);
    if (call && !isWidened(call)) known.plain = forAnyLine(call, known.plain);
    // Two waiting calls of one text cannot be told apart, so they become one with the stricter of their permissions.
    // The other then runs as any script that was once confined does.
    const twins = known.waiting.filter((each) => each.command === command);
    const confined = [call, ...twins.map((twin) => twin.call)].filter((each) => each !== undefined);
    const strictest = confined.find((each) => !isWidened(each)) ?? confined[0];
    const others = known.waiting.filter((each) => !strictest || !twins.includes(each));
    known.waiting = [...others, { command, call: strictest }].slice(-MOST_WAITING);
  }

  /** For a command that carries its ticket. */
  claim(ticket: string, command: string): Claim {
    const call = this.#take(ticket);
    return call?.command === command ? { call, script: { command, reads: [] } } : NO_TICKET;
  }

  /** For a client's own script. One that no hook saw was typed by the person, unless it may be a confined call. */
  claimScript(text: string, environment: Environment): Claim {
    const name = nameOf(environment.CLAUDE_CODE_SESSION_ID);
    const names = name === UNNAMED ? [...this.#sessions.keys()].reverse() : [name, UNNAMED];
    const sessions = names.flatMap((each) => this.#sessions.get(each) ?? []);
    const script = sessions[0]?.readScript(text, environment);
    if (!script) return NO_TICKET;

    const take = (isWanted: (waiting: Session['waiting'][number]) => unknown) => {
      const holder = sessions.find(({ waiting }) => waiting.some(isWanted));
      return holder?.waiting.splice(holder.waiting.findLastIndex(isWanted), 1)[0];
    };
    const isSame = ({ command }: { command: string }) => command === script.command;
    // Another hook may have rewritten a confined call, so any script can be the one that is waiting.
    const claimed =
      take((each) => isSame(each) && each.call) ??
      take(isSame) ??
      (script.command === text ? undefined : take(({ call }) => call));
    if (claimed) return claimed.call ? { call: claimed.call, script } : 'outside';

    const isAnyWaiting = sessions.some(({ waiting }) => waiting.some(({ call }) => call));
    if (!isAnyWaiting && !names.some((each) => this.#wasConfined(each, script.command))) return 'outside';
    const call = sessions.find(({ plain }) => plain)?.plain;
    return call ? { call: { ...call, command: script.command }, script } : NO_TICKET;
  }

  /** The session's commands that have not started will be refused. */
  revoke(sessionId: string): void {
    for (const [ticket, call] of this.#calls) if (call.sessionId === sessionId) this.#calls.delete(ticket);
    for (const [name, { plain, waiting }] of this.#sessions)
      if ([plain, ...waiting.map(({ call }) => call)].some((call) => call?.sessionId === sessionId))
        this.#sessions.delete(name);
  }

  #take(ticket: string): ConfinedCall | undefined {
    const call = this.#calls.get(ticket);
    this.#calls.delete(ticket);
    return call;
  }

  #hasRecord(name: string): boolean {
    return existsSync(join(this.#records, name));
  }

  #wasConfined(name: string, command: string): boolean {
    return this.#hasRecord(name) && readFileSync(join(this.#records, name), 'utf8').includes(shortHash(command));
  }
}
