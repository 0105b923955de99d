import { randomUUID } from 'node:crypto';
import { API } from '../../../../shared/api/index.ts';
import type { Run, RunInput, Token } from '../../../../shared/run.ts';
import type { Agent } from '../../../../shared/agent.ts';
import { AssentError, invalid, notFound } from '../../../../shared/errors.ts';
import { DAY } from '../../../../shared/time.ts';
import { agentFacts } from '../../../access/gather.ts';
import { machineOf } from '../../../access/machines.ts';
import type { Gate } from '../../../gate/gate.ts';
import { recordChange } from '../../../gate/record.ts';
import { runHolder } from '../../../identity/actors.ts';
import { hashOf, newSecret } from '../../../identity/keys.ts';
import { RUN_TOKEN_MS, signRunToken } from '../../../identity/tokens.ts';
import { listAgents } from '../../../store/agents.ts';
import { endRun, extendRun, findRun, insertRun, isRenewalOf, listRuns } from '../../../store/runs.ts';
import { demand, lineOf, pick } from '../../permit.ts';
import { route } from '../../route.ts';
import { isVisible, visibleProjects } from '../../visible.ts';
import { checkedScope, confiningFolder, pickAgent, pickTask, type BoardCall } from './lookups.ts';

/** A laptop may sleep this long in the middle of a run. */
const LONGEST_SILENCE_MS = 14 * DAY;

function agentFor(call: BoardCall, { beingId, program }: RunInput): Agent {
  if (beingId) return pickAgent(call, beingId);
  const agents = listAgents(call.gate.store, call.companyId);
  // The programs are `claude`, `codex` and `gemini`; their clients, `claude-code`, `codex` and `gemini-cli`.
  const connected = agents.filter(({ client }) => client?.split('-')[0] === program);
  const own = connected.filter(({ responsibleUserId }) => responsibleUserId === call.actor.userId);
  const [agent, another] = [own, connected].find(({ length }) => length > 0) ?? agents;
  if (!agent) throw invalid('There is no agent yet. Connect one with `assent connect`.');
  if (another) throw invalid(`Say which agent this run is for: ${agents.map(({ name }) => name).join(', ')}.`);
  return agent;
}

function workspaceOf(call: BoardCall, agent: Agent, { projectId, scope, workspace }: RunInput): string[] {
  const projects = visibleProjects(call);
  if (projectId) return [pick(projects, projectId).root];
  if (scope.kind === 'task_bridge') return pickTask(call, scope.taskId).folders;
  if (workspace) return [confiningFolder(workspace, machineOf(call.gate, agent.id))];
  return projects.length === 1 ? projects.map(({ root }) => root) : [];
}

function startRun(call: BoardCall, input: RunInput, renewalKey: string): Run {
  const { gate, actor, companyId } = call;
  const agent = agentFor(call, input);
  const projectId = input.projectId && pick(visibleProjects(call), input.projectId).id;
  demand(call, 'runs:manage', { projectId });
  const run: Run = {
    id: randomUUID(),
    companyId,
    beingId: agent.id,
    agentName: agent.name,
    userId: actor.userId,
    program: input.program ?? null,
    projectId: projectId ?? null,
    trustPreset: input.trustPreset,
    scope: checkedScope(call, agent, input.scope),
    workspace: input.trustPreset === 'standard' ? [] : workspaceOf(call, agent, input),
    startedAt: new Date().toISOString(),
    expiresAt: new Date(gate.now() + RUN_TOKEN_MS).toISOString(),
    endedAt: null,
    outcome: null,
    exitCode: null,
  };
  insertRun(gate.store, run, hashOf(renewalKey));
  return run;
}

function actorOf({ store }: Gate, run: Run) {
  const holder = runHolder(store, run.id);
  if (!holder) throw notFound();
  return holder.actor;
}

async function tokenFor(gate: Gate, run: Run): Promise<Token> {
  const { responsibleUserId } = agentFacts(gate, actorOf(gate, run));
  const token = await signRunToken(gate.store, run, responsibleUserId, gate.now());
  extendRun(gate.store, run.id, token.expiresAt);
  return token;
}

/** The token itself renews nothing: one that leaked would then never expire. */
function renewableRun({ store, now }: Gate, id: string, renewalKey: string): Run {
  const run = isRenewalOf(store, id, hashOf(renewalKey)) && findRun(store, id);
  if (run && !run.endedAt && now() < Date.parse(run.expiresAt) + LONGEST_SILENCE_MS) return run;
  throw new AssentError('unauthorized', 'The run has ended, or this is not its renewal key.');
}

function announce({ events }: Gate, { companyId }: Run) {
  for (const topic of ['access', 'audit'] as const) events.publish({ topic, companyId });
}

export const RUN_ROUTES = [
  route(API.runs.list, {
    handle: (call) => ({
      runs: listRuns(call.gate.store, call.companyId, call.query.limit).filter((run) => isVisible(call, run)),
    }),
  }),
  route(API.runs.start, {
    async handle(call) {
      const { gate, actor, companyId, request, body } = call;
      const renewalKey = newSecret('renewal');
      // Signing is asynchronous, so the run and its record are committed together here, before it.
      const run = gate.store.transaction(() => {
        const run = startRun(call, body, renewalKey);
        recordChange(gate, actor, companyId, {
          what: lineOf(request),
          summary: 'Start a run of an agent',
          details: run,
        });
        return run;
      });
      announce(gate, run);
      return { id: run.id, agentName: run.agentName, renewalKey, ...(await tokenFor(gate, run)) };
    },
  }),
  route(API.runs.end, {
    changes: ['access'],
    handle(call) {
      const run = findRun(call.gate.store, call.params.id);
      if (run?.companyId !== call.companyId || !isVisible(call, run)) throw notFound();
      endRun(call.gate.store, run.id, 'stopped');
    },
  }),
  route(API.runs.renew, {
    async handle({ gate, params, body }) {
      const run = renewableRun(gate, params.id, body.renewalKey);
      const token = await tokenFor(gate, run);
      announce(gate, run);
      return token;
    },
  }),
  route(API.runs.finish, {
    handle({ gate, params, request, body: { renewalKey, exitCode } }) {
      const run = renewableRun(gate, params.id, renewalKey);
      gate.store.transaction(() => {
        endRun(gate.store, run.id, exitCode === 0 ? 'completed' : 'failed', exitCode);
        recordChange(gate, actorOf(gate, run), run.companyId, {
          what: lineOf(request),
          summary: 'Finish a run',
          details: { exitCode },
        });
      });
      announce(gate, run);
    },
  }),
];
