import { denial } from '../../shared/decision.ts';
import { placeOf } from '../../shared/effect.ts';
import { AssentError, invalid, localizedOf } from '../../shared/errors.ts';
import { LIMITS } from '../../shared/limits.ts';
import { flatMap } from '../../shared/lists.ts';
import { msg } from '../../shared/messages/index.ts';
import { isWindowsPath, isWithin, mayBeWithin } from '../../shared/paths.ts';
import { canBeProject, type Project } from '../../shared/project.ts';
import type { GateRequest } from '../../shared/request.ts';
import { machineOf } from '../access/machines.ts';
import { judgeEffects } from '../chain/chain.ts';
import { decisionOf } from '../chain/explain.ts';
import { folderGrants } from '../chain/packs/index.ts';
import { isScratch } from '../chain/packs/local-packs.ts';
import { scriptOpinions } from '../chain/script/opinions.ts';
import { projectHolding, rootHolding, rootsOf, type Situation } from '../chain/situation.ts';
import { markUnrecorded, planCall } from '../checkpoints/call-plan.ts';
import { effectsOf } from '../effects/analyze.ts';
import { locateClause } from '../effects/locate.ts';
import { realPath, repositoryAround, type Machine } from '../effects/machine.ts';
import type { Place } from '../effects/place.ts';
import { resolveLookUps } from '../effects/repository/look-ups.ts';
import { findDeniedPaths, withScans } from '../effects/search/gather.ts';
import { withStatCache } from '../effects/stat-cache.ts';
import { givenPath } from '../effects/paths.ts';
import type { Snapshot } from '../rules/snapshots.ts';
import { allowOwnProcesses } from '../sandbox/placement.ts';
import { protectedRewrites } from '../sandbox/rewrites.ts';
import { agentSessionId } from '../identity/agent-session.ts';
import type { Caller, Chain, Judgement, Given, JudgeSources } from './judgement.ts';
import { markOwnProcesses } from './own-processes.ts';
import { admit } from './admit.ts';
import { markAsOutside, prepareLine, withSandbox } from './command-line.ts';
import { judgeProgram } from './program.ts';

function workingFolder(cwd: string | undefined, { home, disk }: Machine): string | undefined {
  if (cwd === undefined) return undefined;
  const path = givenPath(cwd, home);
  if (path === undefined || path.includes('\0')) throw invalid(msg('error.request.relativeCwd', { cwd }));
  return realPath(path, disk);
}

async function obstacleToConfining(sources: JudgeSources, { actor, stance }: Caller, request: GateRequest) {
  const { agentId, isCurator } = actor;
  const [{ shell = 'posix' }] = request.attempts;
  const { home, isLocal } = machineOf(sources, agentId);
  if (isWindowsPath(home) || /^([A-Za-z]:|\\\\)/.test(request.cwd ?? '')) return 'windows';
  if (!request.launcher || !isLocal || shell !== 'posix') return 'not_launched';
  if (!sources.snapshots.settings.sandbox) return 'switched_off';
  if (!isCurator && !request.program) return 'not_curator';
  // A watched command is judged as a guarded one would be, and `withStance` then lets it run unconfined.
  if (stance === 'dangerous') return 'not_guarded';
  return (await sources.sandbox.status()).holds ? undefined : 'unavailable';
}

/** Where a request is made: `place` for the analysis, and `places` for the chain. */
function surroundingsOf(
  machine: Machine,
  cwd: string | undefined,
  project: Project | undefined,
  { projects, prefixTools }: Pick<Snapshot, 'projects' | 'prefixTools'>,
) {
  const { home, scratch, disk } = machine;
  const repository = cwd && !project ? repositoryAround(cwd, disk) : undefined;
  const places = { home, scratch, repository: repository && canBeProject(repository, home) ? repository : undefined };
  const place = {
    machine,
    cwd,
    prefixTools,
    projectRoot: (path: string) => rootHolding(path, projects),
    isScratch: (path: string) => isScratch(path, { places, projects }),
  };
  return { place, places, repository };
}

/** Plans a client call's checkpoint, and marks the effects on files that are too large for it. */
function planCheckpoint(
  { checkpoints }: JudgeSources,
  request: GateRequest,
  { effects, situation: { cwd, projects }, machine, scope }: Pick<Chain, 'effects' | 'situation' | 'machine' | 'scope'>,
  checkpoint: Given['checkpoint'],
) {
  const isFromClient =
    machine.isLocal && !request.runningCommand && (request.sessionId ?? request.launcher) !== undefined;
  const rootOf = (path: string) =>
    rootHolding(path, projects) ?? scope?.folders.find((folder) => isWithin(path, folder));
  const plan = isFromClient ? planCall(effects, cwd, rootOf) : undefined;
  const tooLarge = checkpoint?.ok
    ? checkpoint.tooLarge
    : flatMap(plan?.roots ?? [], ({ root }) => checkpoints.tooLarge(root));
  markUnrecorded(effects, tooLarge, (path) => machine.disk.kind(path) !== undefined);
  return { plan, tooLarge };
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
  const snapshot = sources.snapshots.of(actor.companyId, machine);
  const stored = trial ? { ...snapshot, ...trial } : snapshot;
  const { projects, packs, script, brokenFiles } = stored;
  const cwd = workingFolder(request.cwd, machine);
  const project = projectHolding(cwd, projects);

  const { refusal, responsibleUserId, scope, closed, refuse, needsPerson, distrusted } =
    assumed ?? admit(sources, { actor, project, projects });
  if (refusal) return { project, decision: denial('authorize', refusal.reason, refusal.detail) };

  const { place, places, repository } = surroundingsOf(machine, cwd, project, stored);
  const situation: Situation = {
    projects,
    packs,
    // Recompute the grants, since the stored ones would treat this repository as scratch in a temporary folder.
    folders: places.repository ? folderGrants({ packs, projects, places }) : stored.folders,
    rules: stored.rules,
    isOnBlockList: stored.isOnBlockList,
    toolPermissions: stored.toolPermissions,
    refuse,
    needsPerson,
    distrusted,
    now: sources.now(),
    agent: { id: actor.agentId, isCurator: actor.isCurator },
    tool: request.tool,
    cwd,
    project,
    places,
    own: machine.own ? { ...sources.ownPlaces(), ...machine.own } : sources.ownPlaces(),
    remembered: flatMap(sources.remembered.of(actor.agentId, request.sessionId), (each) =>
      locateClause(each, projects, machine.disk),
    ),
  };
  const analyze = (at: Place) => flatMap(request.attempts, (each) => effectsOf(each, at));
  const named = await resolveLookUps(await withScans(sources.scanner, place, analyze));
  const rewrites = isCommand && !obstacle ? await protectedRewrites(named, situation, place) : undefined;
  if (rewrites) named.push(...rewrites.writes);
  const line = isCommand
    ? prepareLine(named, situation, { attempt, claim: request.claim, obstacle, scope, place })
    : undefined;
  if (request.skipsSandbox && !(await obstacleToConfining(sources, caller, { ...request, launcher: 'assent' })))
    markAsOutside(named, situation, { attempt, scope, place });
  const { effects = named, confinement } = line ?? {};
  if (rewrites && !confinement?.isConfined)
    for (const command of rewrites.unclear) Object.assign(command, { onceOnly: true, hasUnknownRewrites: true });
  if (effects.length > LIMITS.effectsPerRequest)
    throw invalid(msg('error.request.tooManyEffects', { limit: LIMITS.effectsPerRequest }));
  await findDeniedPaths(sources.scanner, effects, situation, closed, place);
  situation.clientFolders = caller.ownFolders?.(
    effects.filter((effect) => effect.permissionType === 'FileAccess'),
    [cwd ?? [], repository ?? [], project ? rootsOf(project) : []].flat(),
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

  const { plan, tooLarge } = planCheckpoint(sources, request, { effects, situation, machine, scope }, checkpoint);

  const opinions = script.trim()
    ? await scriptOpinions(sources.script, script, effects, { actor, project, now: situation.now })
    : undefined;
  if (sources.snapshots.settings.denyAll) {
    return { project, decision: denial('chain', 'paused', msg('decision.paused')) };
  }
  const isRecorded = checkpoint?.ok ?? true;
  const judged = judgeEffects(effects, situation, opinions);
  const verdicts = confinement?.isConfined ? withSandbox(judged, situation, isRecorded) : allowOwnProcesses(judged);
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
