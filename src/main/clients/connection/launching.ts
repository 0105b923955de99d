// Whether a connected client starts its commands through Assent's wrapper, as far as can be known before a call.
import { statSync } from 'node:fs';
import { join } from 'node:path';
import type { Confinement } from '../../../shared/confinement.ts';
import { msg } from '../../../shared/messages/index.ts';
import { isWindowsPath } from '../../../shared/paths.ts';
import type { Obstacle } from '../../../shared/sandbox.ts';
import type { Machine } from '../../effects/machine.ts';
import type { Store } from '../../store/database.ts';
import { LOCAL_FILES } from '../local-files.ts';
import { clientById } from '../registry.ts';
import type { Connection } from './record.ts';

/** Bounds the search for a quiet agent's command in a busy log. */
const MOST_ROWS = 2000;

function latestCommand(store: Store, agentId: string, tool: string, since: number): Confinement | undefined {
  const row = store.get<{ confinement: string | null }>(
    `SELECT rest -> 'confinement' AS confinement FROM audit
     WHERE id > (SELECT max(id) FROM audit) - ? AND caller_id = ? AND permission_type = 'CommandLine' AND at > ?
       AND rest ->> 'tool' = ? AND rest -> 'confinement' IS NOT NULL
     ORDER BY id DESC LIMIT 1`,
    MOST_ROWS,
    agentId,
    since,
    tool,
  );
  return row?.confinement ? (JSON.parse(row.confinement) as Confinement) : undefined;
}

/** A command run since the settings changed counts for more than they do, since an option can override them. */
export function launchObstacle(store: Store, machine: Machine, connection: Connection): Obstacle | undefined {
  const { client, configFolder, agentId } = connection;
  const { sandbox, edits, switchFiles } = clientById(client);
  if (isWindowsPath(machine.home)) return { cause: msg('sandbox.windows'), cure: msg('sandbox.windows.cure') };
  if (!sandbox) return { cause: msg('confinement.client.noWrapper') };
  const changedAt = [...edits.map(({ file }) => file), ...switchFiles].map(
    (file) => statSync(join(configFolder, file), { throwIfNoEntry: false })?.mtimeMs ?? 0,
  );
  const latest = latestCommand(store, agentId, sandbox.shellTool, Math.max(...changedAt));
  if (latest && latest.cause !== 'not_launched') return undefined;
  const unexplained = { cause: msg('confinement.client.lastCall'), cure: msg('confinement.client.lastCall.cure') };
  return sandbox.obstacle(configFolder, { files: LOCAL_FILES, machine }) ?? (latest && unexplained);
}
