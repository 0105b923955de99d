// The kinds of change that connecting makes to a client's settings.
import type { HookLaunch, SettingsEdit } from '../client.ts';
import { entryState, withHooks, withoutHooks } from './hook-entries.ts';
import { JSON_EXTENSIONS, type JsonExtension } from './json-text.ts';

interface HookEntries {
  events: string[];
  /** The tools for which an event is sent, where that is not all of them. */
  matchers?: Record<string, string>;
  handler: (launch: HookLaunch) => object;
  /** What makes the client skip the whole file without a warning. */
  ignoresFileThat?: JsonExtension[];
}

/** Assent's entries in the `hooks` object of a JSON file that the person edits too. */
export const hookEntries = (
  file: string,
  { events, matchers = {}, handler, ignoresFileThat = [] }: HookEntries,
): SettingsEdit => ({
  file,
  add: (text, launch) => withHooks(text, events, handler(launch), matchers),
  remove: (text, made) => withoutHooks(text, events, made),
  problems(text, launch) {
    const states = events.map((event) => entryState(text, event, handler(launch), matchers[event]));
    // Some events without the others is what an earlier version of Assent installed.
    const kind = states[0] === 'missing' ? 'missing' : 'out_of_date';
    return [
      ...(states.every((state) => state === 'current') ? [] : [{ kind, repairable: true } as const]),
      ...ignoresFileThat
        .filter((each) => JSON_EXTENSIONS[each](text))
        .map((each) => ({ kind: each, repairable: false })),
    ];
  },
});

/** Entries that report the end of a call to the `tools` that can change files, so that an undo knows what it changed. */
export function endEntries(file: string, events: string[], tools: string[], handler: (command: string) => object): SettingsEdit {
  const matchers = Object.fromEntries(events.map((event) => [event, tools.join('|')]));
  const entries = hookEntries(file, { events, matchers, handler: ({ endCommand }) => handler(endCommand) });
  // Without these the gate still sees every call, so the connection is only out of date.
  return { ...entries, problems: (text, launch) => entries.problems(text, launch).map((each) => ({ ...each, kind: 'out_of_date' })) };
}

/** A file that is Assent's alone, such as a plugin or a manifest. */
export const wholeFile = (file: string, textOf: (launch: HookLaunch) => string): SettingsEdit => ({
  file,
  add: (_text, launch) => ({ text: textOf(launch), made: [] }),
  remove: () => '',
  problems: (text, launch) =>
    text === textOf(launch) ? [] : [{ kind: text === '' ? 'missing' : 'out_of_date', repairable: true }],
});
