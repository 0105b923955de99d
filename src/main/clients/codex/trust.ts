import { realpathSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import { AssentError, localizedOf } from '../../../shared/errors.ts';
import { msg } from '../../../shared/messages/index.ts';
import type { HookTrust } from '../client.ts';
import { isAssentCommand, placesOf } from '../connection/hook-entries.ts';
import type { Connection } from '../connection/record.ts';
import { readSettingsFile } from '../connection/settings-file.ts';
import { withAppServer, type Call } from './app-server.ts';
import { CONFIG_FILE, DECIDING_EVENTS, EVENTS, HOOKS_FILE, readConfig } from './config.ts';

const Hook = z.object({
  key: z.string(),
  currentHash: z.string(),
  source: z.string(),
  command: z.unknown().optional(),
});
const HookList = z.object({ data: z.array(z.object({ hooks: z.array(Hook) })) });

/** For each of Assent's entries, the trust states that Codex has stored under its path or its real path. */
function storedStates({ configFolder }: Connection, events: Record<string, string>) {
  const places = readSettingsFile(join(configFolder, HOOKS_FILE), (text) =>
    Object.entries(events).flatMap(([event, name]) =>
      placesOf(text, event).map(({ group, index }) => `${name}:${group}:${index}`),
    ),
  );
  const stored = readConfig(join(configFolder, CONFIG_FILE)).hooks?.state ?? {};
  return places.map((place) =>
    [...new Set([configFolder, realpathSync(configFolder)])]
      .map((folder) => `${join(folder, HOOKS_FILE)}:${place}`)
      .flatMap((key) => (stored[key] ? [{ key, ...stored[key] }] : [])),
  );
}

const writeStates = (call: Call, states: [key: string, value: object | null][]) =>
  call('config/batchWrite', {
    edits: states.map(([key, value]) => ({
      keyPath: `hooks.state.${JSON.stringify(key)}`,
      value,
      mergeStrategy: 'replace',
    })),
  });

export const CODEX_TRUST: HookTrust = {
  words: { label: msg('client.codex.trust'), why: msg('client.codex.trustWhy') },

  problems(connection, withReports) {
    const { trusted, configFolder } = connection;
    // Where the person trusted the hook in Codex itself, Assent was not told the hash.
    const isTrusted = storedStates(connection, withReports ? EVENTS : DECIDING_EVENTS).every((states) =>
      states.some(({ trusted_hash: hash, enabled }) => enabled !== false && hash && (trusted?.includes(hash) ?? true)),
    );
    return isTrusted ? [] : [{ kind: 'untrusted', file: join(configFolder, CONFIG_FILE), repairable: true }];
  },

  grant: (host, connection, isWanted = isAssentCommand) =>
    withAppServer(host, connection, async (call) => {
      const { data } = HookList.parse(await call('hooks/list', { cwds: [connection.configFolder] }));
      const own = data
        .flatMap(({ hooks }) => hooks)
        .filter(({ source, command }) => source === 'user' && isWanted(command));
      if (own.length === 0)
        throw new AssentError(
          'conflict',
          msg('error.client.hookNotLoaded', { file: join(connection.configFolder, HOOKS_FILE) }),
        );
      await writeStates(
        call,
        own.map(({ key, currentHash }) => [key, { trusted_hash: currentHash }]),
      );
      return own.map(({ currentHash }) => currentHash);
    }).catch((cause: unknown) => {
      throw new AssentError('unavailable', msg('error.client.trustFailed', { cause: localizedOf(cause) }), { cause });
    }),

  async withdraw(host, connection) {
    try {
      const keys = storedStates(connection, EVENTS).flatMap((states) =>
        states.map(({ key }): [string, null] => [key, null]),
      );
      if (keys.length > 0) await withAppServer(host, connection, (call) => writeStates(call, keys));
    } catch {
      // Ignore the failure: Codex may be uninstalled, and trust in a removed hook is harmless.
    }
  },
};
