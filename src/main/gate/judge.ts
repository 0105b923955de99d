import type { AgentActor } from '../../shared/access.ts';
import type { Confinement } from '../../shared/confinement.ts';
import { denial, type Decision } from '../../shared/decision.ts';
import type { Effect, FileEffect } from '../../shared/effect.ts';
import { AssentError, invalid, localizedOf } from '../../shared/errors.ts';
import { LIMITS } from '../../shared/limits.ts';
import { msg } from '../../shared/messages/index.ts';
import { isWithin, mayBeWithin } from '../../shared/paths.ts';
import { canBeProject, type Project } from '../../shared/project.ts';
import type { GateRequest } from '../../shared/request.ts';
import type { Stance } from '../../shared/stance.ts';
import { placeOf } from '../access/confinement.ts';
import { machineOf, type CallerMachine, type FactSource } from '../access/machines.ts';
import { judgeEffects, type Verdict } from '../chain/chain.ts';
import { decisionOf } from '../chain/explain.ts';
import { isScratch } from '../chain/packs/local-packs.ts';
import type { FolderGrant } from '../chain/packs/pack.ts';
import type { RememberedAnswers } from '../chain/remembered.ts';
import { scriptOpinions } from '../chain/script/opinions.ts';
import type { ScriptRunner } from '../chain/script/script-runner.ts';
import { projectHolding, rootHolding, rootsOf, type OwnPlaces, type Situation } from '../chain/situation.ts';
import { markUnrecorded, planCall, type CallPlan } from '../checkpoints/call-plan.ts';
import type { Checkpoint, Checkpoints } from '../checkpoints/checkpoints.ts';
import { effectsOf } from '../effects/analyze.ts';
import { locateClause } from '../effects/locate.ts';
import { realPath, repositoryAround, type Machine, type Place } from '../effects/machine.ts';
import { resolveLookUps } from '../effects/repository/look-ups.ts';
import { findDeniedPaths, withScans } from '../effects/search/gather.ts';
import type { Scanner } from '../effects/search/scanner.ts';
import { withStatCache } from '../effects/stat-cache.ts';
import { absolutePath, expandHome } from '../effects/paths.ts';
import type { Snapshot, Snapshots } from '../rules/snapshots.ts';
import { allowOwnProcesses } from '../sandbox/placement.ts';
import type { Sandbox } from '../sandbox/sandbox.ts';
import { agentSessionId } from '../identity/agent-session.ts';
import { markOwnProcesses } from './own-processes.ts';
import { admit, type Admission } from './admit.ts';
import { markAsOutside, prepareLine, withSandbox } from './command-line.ts';
import { judgeProgram } from './program.ts';

export interface Caller {
  actor: AgentActor;
  /** The machine that its paths are on. Left out, the one stored with its agent. */
  machine?: CallerMachine;
  /** Gives the folders of its client's memory, plans and saved outputs that `files` lie in. */
  ownFolders?: (files: FileEffect[], roots: string[], machine: Machine) => FolderGrant[];
  /** The names of an MCP server's tools that its client knows. */
  toolsOf?: (server: string) => Promise<string[]>;
  /** Aborts when the caller hangs up. */
  signal?: AbortSignal;
  /** Given for a hook. Any other caller is guarded. */
  stance?: Stance;
}

/** What the chain was given, and what it said. */
export interface Chain extends Pick<Admission, 'responsibleUserId' | 'scope' | 'closed'> {
  effects: Effect[];
  verdicts: Verdict[];
  situation: Situation;
  machine: Machine;
  /** For a command. */
  confinement?: Confinement;
  /** For a call of a connected client on this machine. */
  plan?: CallPlan;
  /** The paths that were taken to be too large for its checkpoint. */
  tooLarge: string[];
}

export interface Judgement {
  decision: Decision;
  project?: Project;
  /** Absent if the request was refused before the chain ran. */
  chain?: Chain;
}

export interface Given {
  /** Replaces what is stored. */
  trial?: Partial<Snapshot>;
  /** The call's checkpoint, once it has been tried. Until then it is assumed to be like the last one. */
  checkpoint?: Checkpoint;
  /** Replaces authorization, in a dry run for an agent that does not exist yet. */
  admission?: Admission;
}

/** Where the facts of a judgement come from. */
export interface JudgeSources extends FactSource {
  now: () => number;
  snapshots: Snapshots;
  remembered: RememberedAnswers;
  script: ScriptRunner;
  scanner: Scanner;
  ownPlaces: () => OwnPlaces;
  sandbox: Pick<Sandbox, 'status' | 'hasStarted'>;
  checkpoints: Pick<Checkpoints, 'tooLarge'>;
}

function workingFolder(cwd: string | undefined, { home, disk }: Machine): string | undefined {
  if (cwd === undefined) return undefined;
  const path = absolutePath(expandHome(cwd, home), undefined);
  if (path === undefined || path.includes('\0')) throw invalid(msg('error.request.relativeCwd', { cwd }));
  return realPath(path, disk);
}

async function obstacleToConfining(sources: JudgeSources, { actor, stance }: Caller, request: GateRequest) {
  const { agentId, isCurator } = actor;
  const [{ shell = 'posix' }] = request.attempts;
  if (!request.launcher || !machineOf(sources, agentId).isLocal || shell !== 'posix') return 'not_launched';
  if (!sources.snapshots.settings.sandbox) return 'switched_off';
  if (!isCurator && !request.program) return 'not_curator';
  // A watched command is judged as a guarded one would be, and `withStance` then lets it run unconfined.
  if (stance === 'dangerous') return 'not_guarded';
  return (await sources.sandbox.status()).holds ? undefined : 'unavailable';
}

async function runStages(
  sources: JudgeSources,
  caller: Caller,
  request: GateRequest,
  { trial, checkpoint, admission: assumed }: Given,
): Promise<Judgement> {
  const { actor } = caller;
  const machine = withStatCache(caller.machine ?? machineOf(sources, actor.agentId));
  const [attempt] = request.attempts;
  const isCommand = attempt.permissionType === 'CommandLine';
  const obstacle = isCommand ? await obstacleToConfining(sources, caller, request) : undefined;
  const { script, prefixTools, brokenFiles, ...stored } = {
    ...sources.snapshots.of(actor.companyId, machine),
    ...trial,
  };
  const { projects } = stored;
  const cwd = workingFolder(request.cwd, machine);
  const project = projectHolding(cwd, projects);

  const { refusal, responsibleUserId, scope, closed, ...admission } =
    assumed ?? admit(sources, { actor, project, projects });
  if (refusal) return { project, decision: denial('authorize', refusal.reason, refusal.detail) };

  const around = cwd && !project ? repositoryAround(cwd, machine.disk) : undefined;
  const places = {
    home: machine.home,
    scratch: machine.scratch,
    repository: around && canBeProject(around, machine.home) ? around : undefined,
  };
  const projectRoot = (path: string) => rootHolding(path, projects);
  const place = {
    machine,
    cwd,
    projectRoot,
    prefixTools,
    isScratch: (path: string) => isScratch(path, { places, projects }),
  };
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
    remembered: sources.remembered
      .of(actor.agentId, request.sessionId)
      .flatMap((each) => locateClause(each, projects, machine.disk)),
  };
  const analyze = (at: Place) => request.attempts.flatMap((each) => effectsOf(each, at));
  const named = await resolveLookUps(await withScans(sources.scanner, place, analyze));
  const line = isCommand
    ? prepareLine(named, situation, { attempt, claim: request.claim, obstacle, scope, place })
    : undefined;
  if (request.skipsSandbox && !(await obstacleToConfining(sources, caller, { ...request, launcher: 'assent' })))
    markAsOutside(named, situation, { attempt, scope, place });
  const { effects = named, confinement } = line ?? {};
  if (effects.length > LIMITS.effectsPerRequest)
    throw invalid(msg('error.request.tooManyEffects', { limit: LIMITS.effectsPerRequest }));
  await findDeniedPaths(sources.scanner, effects, situation, closed, place);
  situation.clientFolders = caller.ownFolders?.(
    effects.filter((effect) => effect.permissionType === 'FileAccess'),
    [cwd ?? [], around ?? [], project ? rootsOf(project) : []].flat(),
    machine,
  );
  if (confinement?.cause === 'needs_outside') {
    const session = agentSessionId(actor.agentId, request.sessionId);
    await markOwnProcesses(effects, attempt.resource, (pid) => sources.sandbox.hasStarted(session, pid));
  }

  const broken = brokenFiles.find(({ folder }) =>
    [cwd, ...effects.map(placeOf)].some((path) => path !== undefined && mayBeWithin(path, folder)),
  );
  if (broken) return { project, decision: denial('chain', 'error', broken.why) };

  const isFromClient =
    machine.isLocal && !request.runningCommand && (request.sessionId ?? request.launcher) !== undefined;
  const rootOf = (path: string) =>
    rootHolding(path, projects) ?? scope?.folders.find((folder) => isWithin(path, folder));
  const plan = isFromClient ? planCall(effects, cwd, rootOf) : undefined;
  const tooLarge = checkpoint?.ok
    ? checkpoint.tooLarge
    : (plan?.roots ?? []).flatMap(({ root }) => sources.checkpoints.tooLarge(root));
  markUnrecorded(effects, tooLarge, (path) => machine.disk.kind(path) !== undefined);

  const opinions = script.trim()
    ? await scriptOpinions(sources.script, script, effects, { actor, project, now: situation.now })
    : undefined;
  if (sources.snapshots.settings.denyAll) {
    return { project, decision: denial('chain', 'paused', msg('decision.paused')) };
  }
  const judged = judgeEffects(effects, situation, opinions);
  const verdicts = confinement?.isConfined
    ? withSandbox(judged, situation, checkpoint?.ok ?? true)
    : allowOwnProcesses(judged);
  const chain = {
    effects,
    verdicts,
    situation,
    machine,
    responsibleUserId,
    scope,
    closed,
    confinement,
    plan,
    tooLarge,
  };
  const { program } = request;
  if (!program) return { project, decision: { ...decisionOf(verdicts), confinement }, chain };
  const isRecorded = checkpoint?.ok ?? true;
  return { project, ...judgeProgram(chain, { command: attempt.resource, program, obstacle, isRecorded, place }) };
}

/**
 * Stages 3 to 6: what would happen now, with nobody asked and nothing recorded.
 * A malformed request throws; any other failure denies.
 */
export async function judge(
  sources: JudgeSources,
  caller: Caller,
  request: GateRequest,
  given: Given = {},
): Promise<Judgement> {
  try {
    return await runStages(sources, caller, request, given);
  } catch (error) {
    if (error instanceof AssentError && error.code === 'invalid_request') throw error;
    return {
      decision: denial('effects', 'error', msg('decision.failed', { cause: localizedOf(error) })),
    };
  }
}
