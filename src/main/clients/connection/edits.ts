// The kinds of change that connecting makes to a client's settings.
import type { HookLaunch, SettingsEdit } from '../client.ts';
import { entryState, placesOf, withHooks, withoutHooks, type HookEntry } from './hook-entries.ts';
import { JSON_EXTENSIONS, type JsonExtension } from './json-text.ts';

interface HookEntries {
  events: string[];
  /** The tools for which an event is sent, where that is not all of them. */
  matchers?: Record<string, string>;
  handler: (launch: HookLaunch) => object;
  /** The events after a call, for the tools that can change files. An undo needs them to know what a call changed. */
  ends?: {
    events: string[];
    tools: string[];
    handler: (command: string) => object;
    /** The client skips a new hook until the person trusts it, so the gate does not add these by itself. */
    needsTrust?: boolean;
  };
  /** What makes the client skip the whole file without a warning. */
  ignoresFileThat?: JsonExtension[];
}

/** Assent's entries in the `hooks` object of a JSON file that the person edits too. */
export function hookEntries(file: string, options: HookEntries): SettingsEdit {
  const { events, matchers = {}, handler, ends, ignoresFileThat = [] } = options;
  const endEntries = ({ endCommand }: HookLaunch): HookEntry[] =>
    ends?.events.map((event) => ({ event, matcher: ends.tools.join('|'), handler: ends.handler(endCommand) })) ?? [];
  const entriesFor = (launch: HookLaunch): HookEntry[] => [
    ...events.map((event) => ({ event, matcher: matchers[event] ?? '*', handler: handler(launch) })),
    ...endEntries(launch),
  ];
  const upgrade: SettingsEdit['add'] = (text, launch) =>
    events.some((event) => placesOf(text, event).length > 0) ? withHooks(text, endEntries(launch)) : { text, made: [] };
  return {
    file,
    add: (text, launch) => withHooks(text, entriesFor(launch)),
    upgrade: ends && !ends.needsTrust ? upgrade : undefined,
    remove: (text, made) => withoutHooks(text, [...events, ...(ends?.events ?? [])], made),
    problems(text, launch) {
      const states = entriesFor(launch).map((entry) => entryState(text, entry));
      // Some events without the others is what an earlier version of Assent installed.
      const kind = states[0] === 'missing' ? 'missing' : 'out_of_date';
      return [
        ...(states.every((state) => state === 'current') ? [] : [{ kind, repairable: true } as const]),
        ...ignoresFileThat
          .filter((each) => JSON_EXTENSIONS[each](text))
          .map((each) => ({ kind: each, repairable: false })),
      ];
    },
  };
}

/** A file that is Assent's alone, such as a plugin or a manifest. */
export const wholeFile = (file: string, textOf: (launch: HookLaunch) => string): SettingsEdit => ({
  file,
  add: (_text, launch) => ({ text: textOf(launch), made: [] }),
  remove: () => '',
  problems: (text, launch) =>
    text === textOf(launch) ? [] : [{ kind: text === '' ? 'missing' : 'out_of_date', repairable: true }],
});
