// The kinds of change that connecting makes to a client's settings.
import { join } from 'node:path';
import type { HookLaunch, SettingsEdit } from '../client.ts';
import type { ProgressEvents } from '../progress.ts';
import { entryState, placesOf, withHooks, withoutHooks, type HookEntry } from './hook-entries.ts';
import type { Host } from './host.ts';
import { JSON_EXTENSIONS, valueAt, type JsonExtension } from './json-text.ts';

export const fileOf = (edit: SettingsEdit, host: Host, configFolder: string) =>
  edit.locate?.(configFolder, host) ?? join(configFolder, edit.file);

/** A handler as Claude Code and Codex both read it. */
export const commandHandler = (command: string, timeout: number) => ({ type: 'command', command, timeout });

export const blockingHandler = ({ command, seconds }: HookLaunch) => ({
  ...commandHandler(command, seconds),
  onFailure: 'block',
  statusMessage: 'Waiting for Assent',
});

/** Whether an entry runs this data folder's script, in this home or in another that shares the file. */
const runsScript = (text: string, event: string, { script }: HookLaunch) =>
  placesOf(text, event).some(({ group, index }) =>
    String(valueAt(text, ['hooks', event, group, 'hooks', index, 'command']))
      .replace(/'\\''|''/g, "'")
      .includes(script),
  );

/** How long a client may wait for a report. The hook script returns sooner. */
export const END_SECONDS = 10;
export const PROGRESS_SECONDS = 3;

interface HookEntries {
  events: string[];
  /** The tools for which an event is sent, where that is not all of them. */
  matchers?: Record<string, string>;
  handler: (launch: HookLaunch) => object;
  /** The events that only report. Calls are judged without them, so a connection that lacks them is not broken. */
  reports?: {
    /** Each event after a call, and the tools for which it is sent. */
    ends: Record<string, string>;
    progress: ProgressEvents;
    handler: (command: string, seconds: number) => object;
  };
  /** The client skips a changed hook until it is trusted again, so the gate does not upgrade the deciding ones by itself. */
  needsTrust?: boolean;
  /** The client picks a shell by itself, unless an entry's `shell` names PowerShell. */
  hasShellField?: boolean;
  /** What makes the client skip the whole file without a warning. */
  ignoresFileThat?: JsonExtension[];
}

/** Assent's entries in the `hooks` object of a JSON file that the person edits too. */
export function hookEntries(file: string, options: HookEntries): SettingsEdit {
  const { events, matchers = {}, handler, reports, needsTrust, hasShellField, ignoresFileThat = [] } = options;
  const shellField = ({ shell }: HookLaunch) => hasShellField && shell === 'powershell' && { shell };
  const decidingEntries = (launch: HookLaunch): HookEntry[] =>
    events.map((event) => ({
      event,
      matcher: matchers[event] ?? '*',
      handler: { ...handler(launch), ...shellField(launch) },
    }));
  function reportEntries(launch: HookLaunch): HookEntry[] {
    const { endCommand, progressCommand } = launch;
    if (!reports) return [];
    const entry = (event: string, matcher: string, command: string, seconds: number) => ({
      ...{ event, matcher },
      handler: { ...reports.handler(command, seconds), ...shellField(launch) },
    });
    return [
      ...Object.entries(reports.ends).map(([event, matcher]) => entry(event, matcher, endCommand, END_SECONDS)),
      ...Object.keys(reports.progress).map((event) => entry(event, '*', progressCommand, PROGRESS_SECONDS)),
    ];
  }
  return {
    file,
    holdsHooks: true,
    add: (text, launch) => withHooks(text, [...decidingEntries(launch), ...reportEntries(launch)]),
    upgrade: (text, launch) =>
      events.some((event) => runsScript(text, event, launch))
        ? withHooks(text, [...(needsTrust ? [] : decidingEntries(launch)), ...reportEntries(launch)])
        : { text, made: [] },
    remove: (text, made) =>
      withoutHooks(text, [...events, ...Object.keys({ ...reports?.ends, ...reports?.progress })], made),
    problems(text, launch) {
      const states = decidingEntries(launch).map((entry) => entryState(text, entry));
      // Having only some events means out of date, since an earlier version of Assent installed fewer.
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
