import type { Effect } from '../../../shared/effect.ts';
import type { Project } from '../../../shared/project.ts';

export const SCRIPT_DEADLINE_MS = 1000;
export const SCRIPT_MEMORY_MB = 64;

export interface ScriptJob {
  source: string;
  requests: ReturnType<typeof scriptRequest>[];
}

export type ScriptReply = { verdicts: unknown[] } | { error: string } | { lacksDecide: true };

export const scriptTime = (now: Date) => ({
  iso: now.toISOString(),
  weekday: now.getDay(),
  hour: now.getHours(),
  minute: now.getMinutes(),
});

/** What the user's `decide` is called with, once for each effect. */
export function scriptRequest(
  effect: Effect,
  caller: { id: string; name: string; isCurator: boolean },
  project: Project | undefined,
  now: Date,
) {
  return {
    caller,
    project: project ? { name: project.name, root: project.root } : null,
    effect: {
      permissionType: effect.permissionType,
      resource: effect.resource,
      access: effect.access ?? null,
      sensitive: effect.sensitive ?? null,
      words: effect.permissionType === 'CommandLine' ? effect.words : null,
      host: effect.permissionType === 'NetworkAccess' ? effect.host : null,
    },
    time: scriptTime(now),
  };
}
