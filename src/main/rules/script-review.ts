// Finds where a policy script fails: before it is saved, and once it is in force.
import type { EffectTrace, Opinion } from '../../shared/decision.ts';
import { verbatim } from '../../shared/errors.ts';
import type { ScriptFailure } from '../../shared/policy.ts';
import { toEntry, type AuditRow } from '../audit/log.ts';
import { sampleRequests } from '../chain/script/samples.ts';
import type { ScriptRunner } from '../chain/script/script-runner.ts';
import type { Store } from '../store/database.ts';
import { readEarlierScripts } from '../store/policies.ts';
import { replay, type PreviewSources } from './preview.ts';

const MOST_ROWS = 2000;
const MOST_FAILURES = 5;

function failureOf(resource: string, opinion: Opinion | undefined): ScriptFailure | undefined {
  if (opinion?.source !== 'script' || opinion.id !== 'failed') return undefined;
  return { resource, why: opinion.labelMessage ?? verbatim(opinion.label ?? '') };
}

const firstFailure = (effects: EffectTrace[] = []) =>
  effects.map(({ resource, decidedBy }) => failureOf(resource, decidedBy)).find(Boolean);

async function failureOnSamples(runner: ScriptRunner, source: string, now: number) {
  for (const request of sampleRequests(new Date(now))) {
    const [opinion] = await runner.opinions({ source, requests: [request] });
    const failure = failureOf(request.effect.resource, opinion);
    if (failure) return failure;
  }
  return undefined;
}

/** Tries a script on a request of each kind, and then on the latest decisions. Stores nothing. */
export async function previewScript(sources: PreviewSources, runner: ScriptRunner, companyId: string, script: string) {
  let failure = script.trim() ? await failureOnSamples(runner, script, sources.now()) : undefined;
  if (failure) return { examined: 0, turned: [], failure };
  const replayed = await replay(
    sources,
    companyId,
    () => ({ script }),
    ({ effects }) => (failure ??= firstFailure(effects)),
  );
  return { ...replayed, failure };
}

/** The latest requests that were denied because the script in force failed. */
export function scriptFailures(store: Store, companyId: string): ScriptFailure[] {
  const [previous] = readEarlierScripts(store, companyId);
  const rows = store.all<AuditRow>(
    `SELECT * FROM audit WHERE id > (SELECT max(id) FROM audit) - ? AND company_id = ? AND at >= ?
       AND result = 'Denied' AND instr(rest, '"id":"failed"') ORDER BY id DESC LIMIT ?`,
    MOST_ROWS,
    companyId,
    previous ? Date.parse(previous.replacedAt) : 0,
    MOST_FAILURES,
  );
  return rows.map(toEntry).flatMap(({ effects, resource, timestamp: at }) => {
    const failure = firstFailure(effects);
    return failure ? [{ ...failure, resource, at }] : [];
  });
}
