import type { AgentActor } from '../../shared/access.ts';
import { denial, type Decision, type Opinion } from '../../shared/decision.ts';
import { needsNoPermission, type Effect } from '../../shared/effect.ts';
import { AssentError, invalid, localizedOf } from '../../shared/errors.ts';
import { LIMITS } from '../../shared/limits.ts';
import { msg } from '../../shared/messages/index.ts';
import { canBeProject, type Project } from '../../shared/project.ts';
import type { GateRequest } from '../../shared/request.ts';
import { machineOf, type CallerMachine, type FactSource } from '../access/machines.ts';
import { judgeEffects, type Verdict } from '../chain/chain.ts';
import { decisionOf } from '../chain/explain.ts';
import { isScratch } from '../chain/packs/local-packs.ts';
import type { RememberedAnswers } from '../chain/remembered.ts';
import { scriptRequest } from '../chain/script/script-job.ts';
import type { ScriptRunner } from '../chain/script/script-runner.ts';
import { projectHolding, type OwnPlaces, type Situation } from '../chain/situation.ts';
import { effectsOf } from '../effects/analyze.ts';
import { locateClause } from '../effects/locate.ts';
import { realPath, repositoryAround, type Machine } from '../effects/machine.ts';
import { resolveLookUps } from '../effects/repository/look-ups.ts';
import { withOneLook } from '../effects/one-look.ts';
import { absolutePath, expandHome } from '../effects/paths.ts';
import { admit } from './admit.ts';
import type { Snapshot, Snapshots } from '../rules/snapshots.ts';

export interface Caller {
  actor: AgentActor;
  /** The machine that its paths are on. Left out, the one stored with its agent. */
  machine?: CallerMachine;
  /** Aborts when the caller hangs up. */
  signal?: AbortSignal;
}

export interface Judgement {
  decision: Decision;
  project?: Project;
  /** Absent where the request was turned away before the chain. */
  chain?: { verdicts: Verdict[]; situation: Situation; machine: Machine; responsibleUserId?: string };
}

/** Where the facts of a judgement come from. */
export interface JudgeSources extends FactSource {
  now: () => number;
  snapshots: Snapshots;
  remembered: RememberedAnswers;
  script: ScriptRunner;
  ownPlaces: () => OwnPlaces;
}

function workingFolder(cwd: string | undefined, { home, disk }: Machine): string | undefined {
  if (cwd === undefined) return undefined;
  const path = absolutePath(expandHome(cwd, home), undefined);
  if (path === undefined || path.includes('\0')) throw invalid(msg('error.request.relativeCwd', { cwd }));
  return realPath(path, disk);
}

async function scriptOpinions(
  sources: JudgeSources,
  source: string,
  actor: AgentActor,
  effects: Effect[],
  project?: Project,
) {
  const caller = { id: actor.agentId, name: actor.name, isCurator: actor.isCurator };
  const asked = effects.filter((effect) => !needsNoPermission(effect));
  const requests = asked.map((effect) => scriptRequest(effect, caller, project, new Date(sources.now())));
  const opinions = await sources.script.opinions({ source, requests });
  return new Map(
    asked.flatMap((effect, index): [Effect, Opinion][] => (opinions[index] ? [[effect, opinions[index]]] : [])),
  );
}

async function runStages(
  sources: JudgeSources,
  caller: Caller,
  request: GateRequest,
  trial?: Partial<Snapshot>,
): Promise<Judgement> {
  const { actor } = caller;
  const machine = withOneLook(caller.machine ?? machineOf(sources, actor.agentId));
  const { script, prefixTools, ...stored } = { ...sources.snapshots.of(actor.companyId, machine), ...trial };
  const { projects } = stored;
  const cwd = workingFolder(request.cwd, machine);
  const project = projectHolding(cwd, projects);

  const { refusal, responsibleUserId, ...admission } = admit(sources, { actor, project, projects });
  if (refusal) return { project, decision: denial('authorize', refusal.reason, refusal.detail) };

  const around = cwd && !project ? repositoryAround(cwd, machine.disk) : undefined;
  const places = {
    home: machine.home,
    scratch: machine.scratch,
    repository: around && canBeProject(around, machine.home) ? around : undefined,
  };
  const projectRoot = (path: string) => projectHolding(path, projects)?.root;
  const place = {
    machine,
    cwd,
    projectRoot,
    prefixTools,
    isScratch: (path: string) => isScratch(path, { places, projects }),
  };
  const effects = await resolveLookUps(request.attempts.flatMap((attempt) => effectsOf(attempt, place)));
  if (effects.length > LIMITS.effectsPerRequest)
    throw invalid(msg('error.request.tooManyEffects', { limit: LIMITS.effectsPerRequest }));

  const opinions = script.trim() ? await scriptOpinions(sources, script, actor, effects, project) : undefined;
  if (sources.snapshots.settings.denyAll) {
    return { project, decision: denial('chain', 'paused', msg('decision.paused')) };
  }
  const situation: Situation = {
    ...stored,
    ...admission,
    now: sources.now(),
    agent: { id: actor.agentId, isCurator: actor.isCurator },
    tool: request.tool,
    cwd,
    project,
    places,
    own: { ...sources.ownPlaces(), ...machine.own },
    remembered: sources.remembered.of(actor.agentId).flatMap((each) => locateClause(each, projects, machine.disk)),
  };
  const verdicts = judgeEffects(effects, situation, opinions);
  return { project, decision: decisionOf(verdicts), chain: { verdicts, situation, machine, responsibleUserId } };
}

/**
 * Stages 3 to 6: what would happen now, with nobody asked and nothing recorded. `trial` stands in for what is stored.
 * A malformed request throws; any other failure denies.
 */
export async function judge(
  sources: JudgeSources,
  caller: Caller,
  request: GateRequest,
  trial?: Partial<Snapshot>,
): Promise<Judgement> {
  try {
    return await runStages(sources, caller, request, trial);
  } catch (error) {
    if (error instanceof AssentError && error.code === 'invalid_request') throw error;
    return {
      decision: denial('effects', 'error', msg('decision.failed', { cause: localizedOf(error) })),
    };
  }
}
