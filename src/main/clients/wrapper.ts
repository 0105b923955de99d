// What the clients share in starting an allowed command through Assent's wrapper.
import { parse } from 'unbash';
import { LocalizedError } from '../../shared/errors.ts';
import { msg } from '../../shared/messages/index.ts';
import { quoteWord } from '../../shared/quoting.ts';
import type { GateRequest } from '../../shared/request.ts';
import type { Obstacle } from '../../shared/sandbox.ts';
import type { HookContext, Wrapper } from './adapter.ts';
import { isAssentCommand } from './connection/hook-entries.ts';
import { parseObject, valueOf } from './connection/json-text.ts';

const MOST_PARTS = 50;

/** A context that marks shell commands as started by the wrapper, and calls `onAllowed` for each allow. */
export function launching(
  context: HookContext,
  isBackground: unknown,
  onAllowed: (command: string, ticket?: string) => void,
): HookContext {
  const launched = (request: GateRequest): GateRequest => ({
    ...request,
    launcher: 'assent',
    ...(isBackground === true && { isBackground }),
  });
  return {
    ...context,
    evaluate: (request) => context.evaluate(launched(request)),
    async ask(request) {
      const decision = await context.ask(launched(request));
      if (decision.result !== 'Allowed') return decision;
      if (decision.confinement?.isConfined && !decision.ticket) throw new LocalizedError(msg('error.client.noTicket'));
      onAllowed(request.attempts[0].resource, decision.ticket);
      return decision;
    },
  };
}

/** The words of each simple command in a syntax tree. */
function simpleCommands(node: unknown): string[][] {
  if (typeof node !== 'object' || node === null) return [];
  const { type, name, suffix } = node as { type?: string; name?: { value: string }; suffix?: { value?: string }[] };
  const own = type === 'Command' && name ? [[name, ...(suffix ?? [])].flatMap(({ value }) => value ?? [])] : [];
  return [...own, ...Object.values(node).flatMap(simpleCommands)];
}

export const partsOf = (command: string) => simpleCommands(parse(command));

/** Quote marks go in double quotes, so that the word stays text if the model has the client use PowerShell for the line. */
const quotedWithoutEscapes = (word: string) =>
  word
    .split(/(['‘’‚‛]+)/)
    .map((piece, at) => (at % 2 === 1 ? `"${piece}"` : piece && `'${piece}'`))
    .join('') || "''";

/** `$'\ud800'` decodes to half a character, with which a client drops the reply and runs the original command. */
export const lineOfWords = (words: string[]) =>
  words.map((word) => (quoteWord(word) === word ? word : quotedWithoutEscapes(word.toWellFormed()))).join(' ');

/**
 * The command that a client runs in place of the model's. The client's own rules see only this, so the original's parts
 * follow an `exit`, where a deny still finds them. They are quoted afresh, so that none can run.
 */
export function wrappedCommand(wrapper: Wrapper, ticket: string, command: string): string {
  const parts = partsOf(command).slice(0, MOST_PARTS);
  return [wrapper.commandLine(ticket, command), ['exit'], ...parts].map(lineOfWords).join('; ');
}

/** The model's own command, whether or not `wrappedCommand` has replaced it. */
export function unwrappedCommand(command: unknown): string | undefined {
  if (typeof command !== 'string') return undefined;
  const [[program = '', flag, , original] = []] = command.includes(' --ticket ') ? partsOf(command) : [];
  const isWrapped = flag === '--ticket' && program.startsWith('/') && original !== undefined;
  return isWrapped ? original : command.toWellFormed();
}

/** A settings file's values. A file that is missing or broken has none, as far as a client is concerned. */
export function settingsIn(text: string | undefined): Record<string, Record<string, unknown> | undefined> {
  try {
    return text ? (valueOf(parseObject(text)) as Record<string, Record<string, unknown>>) : {};
  } catch {
    return {};
  }
}

/** Whether a hook of somebody else's sees the tool's calls. It could replace the command that Assent has wrapped. */
export function hasOtherHook(groups: unknown, tool: string): boolean {
  const matches = (matcher: unknown) =>
    typeof matcher !== 'string' || !/^[\w|]+$/.test(matcher) || new RegExp(matcher).test(tool);
  return (
    Array.isArray(groups) &&
    (groups as ({ matcher?: unknown; hooks?: { command?: unknown }[] } | null)[]).some(
      (group) => matches(group?.matcher) && [group?.hooks ?? []].flat().some((hook) => !isAssentCommand(hook.command)),
    )
  );
}

export const otherHookIn = (file: string): Obstacle => ({
  cause: msg('confinement.client.otherHook', { file }),
  cure: msg('confinement.client.otherHook.cure'),
});

/** `setting` switches the client's own sandbox off. */
export const ownSandboxIn = (file: string, setting: string): Obstacle => ({
  cause: msg('confinement.client.ownSandbox'),
  cure: msg('confinement.client.ownSandbox.cure', { file, setting }),
});
