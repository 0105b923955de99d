import { randomUUID } from 'node:crypto';
import type { Agent } from '../../shared/agent.ts';
import { AssentError, invalid, notFound } from '../../shared/errors.ts';
import { msg } from '../../shared/messages/index.ts';
import { pick } from '../../shared/named.ts';
import { isWithin } from '../../shared/paths.ts';
import type { Project } from '../../shared/project.ts';
import type { NewRun, Run, RunInput, Token } from '../../shared/run.ts';
import { DAY } from '../../shared/time.ts';
import { agentFacts } from '../access/gather.ts';
import { machineOf, type FactSource } from '../access/machines.ts';
import type { Permit } from '../access/permit.ts';
import { isVisible, visibleProjects } from '../access/visible.ts';
import type { Change, Changes } from '../audit/changes.ts';
import { rootsOf } from '../chain/situation.ts';
import { pickAgent, pickTask } from '../company/lookups.ts';
import { realPath } from '../effects/machine.ts';
import { locateProjects } from '../effects/worktrees.ts';
import { runHolder } from '../identity/actors.ts';
import { hashOf, newSecret } from '../identity/keys.ts';
import { RUN_TOKEN_MS, signRunToken } from '../identity/tokens.ts';
import { insertAgent, listAgents } from '../store/agents.ts';
import { endRun, extendRun, findRun, insertRun, isRenewalOf, listRuns } from '../store/runs.ts';
import type { Programs } from './programs.ts';
import { checkedScope, confiningFolder } from './scopes.ts';

/** A laptop may sleep this long in the middle of a run. */
const RENEWAL_WINDOW_MS = 14 * DAY;
/** The exit code that a shell uses. */
const CANNOT_START = 126;

/** The default agent for confined programs. */
const PROGRAMS_AGENT = 'Confined programs';

interface Parts extends FactSource {
  programs: Programs;
  now: () => number;
  changes: Changes;
  /** Tells the screens that a run has a new expiry. Renewals are not audited. */
  announce: (companyId: string) => void;
  /** The id of the client that a program's name stands for. */
  clientOfProgram: (program: string | undefined) => string | undefined;
}

/** Starts, renews and ends runs. */
export class Runs {
  readonly #parts: Parts;

  constructor(parts: Parts) {
    this.#parts = parts;
  }

  list(by: Permit, limit: number): Run[] {
    return listRuns(this.#parts.store, by.companyId, limit).filter((run) => isVisible(by, run));
  }

  async start(by: Permit, input: RunInput, change: Change, signal?: AbortSignal): Promise<NewRun> {
    const renewalKey = newSecret('renewal');
    const run = this.#parts.changes.commit(
      () => this.#insert(by, input, renewalKey),
      (details) => [{ ...change, details }],
    );
    const started = { id: run.id, agentName: run.agentName, renewalKey, ...(await this.#newToken(run)) };
    if (!input.confine) return started;
    try {
      const caller = { actor: this.#actorOf(run), signal };
      return { ...started, commandLine: await this.#parts.programs.launch(caller, 'run', input.confine) };
    } catch (error) {
      this.finish(run.id, renewalKey, CANNOT_START, change.resource);
      throw error;
    }
  }

  stop(by: Permit, id: string) {
    const run = findRun(this.#parts.store, id);
    if (run?.companyId !== by.companyId || !isVisible(by, run)) throw notFound();
    endRun(this.#parts.store, run.id, 'stopped');
  }

  async renew(id: string, renewalKey: string): Promise<Token> {
    const run = this.#renewable(id, renewalKey);
    const token = await this.#newToken(run);
    this.#parts.announce(run.companyId);
    return token;
  }

  /** `resource` is the route that was called. */
  finish(id: string, renewalKey: string, exitCode: number, resource: string) {
    const run = this.#renewable(id, renewalKey);
    const origin = { actor: this.#actorOf(run), companyId: run.companyId, resource, summary: msg('change.finishRun') };
    this.#parts.changes.commit(() => endRun(this.#parts.store, id, exitCode === 0 ? 'completed' : 'failed', exitCode), {
      ...origin,
      topics: ['access'],
      details: { exitCode },
    });
  }

  #agentFor(by: Permit, { beingId: reference, program, confine }: RunInput): Agent {
    const [{ store, clientOfProgram }, { actor, companyId }] = [this.#parts, by];
    if (reference) return pickAgent(store, companyId, reference);
    const agents = listAgents(store, companyId);
    const connected = agents.filter(({ client }) => client && client === clientOfProgram(program));
    const own = connected.filter(({ responsibleUserId }) => responsibleUserId === actor.userId);
    const [agent, another] = [own, connected].find(({ length }) => length > 0) ?? agents;
    if (confine && (!agent || another)) {
      const known = agents.find(({ name }) => name === PROGRAMS_AGENT);
      if (known) return known;
      by.demand('agents:manage');
      return insertAgent(store, { name: PROGRAMS_AGENT, isCurator: true, companyId, responsibleUserId: actor.userId });
    }
    if (!agent) throw invalid(msg('error.access.noAgent'));
    if (another) throw invalid(msg('error.access.whichAgent', { agents: agents.map(({ name }) => name).join(', ') }));
    return agent;
  }

  #workspaceOf(by: Permit, agent: Agent, { projectId, scope, workspace }: RunInput): string[] {
    const { store } = this.#parts;
    const projects = visibleProjects(store, by);
    if (projectId) return this.#foldersOf(pick(projects, projectId), agent, workspace);
    if (scope.kind === 'task_bridge') return pickTask(store, by, scope.taskId).folders;
    if (workspace) return [confiningFolder(workspace, machineOf(this.#parts, agent.id))];
    return projects.length === 1 ? projects.map(({ root }) => root) : [];
  }

  /** The project's folder, and its worktree that the run starts in. */
  #foldersOf(project: Project, agent: Agent, start: string | undefined): string[] {
    const machine = machineOf(this.#parts, agent.id);
    const startsIn = (root: string) => start !== undefined && isWithin(realPath(start, machine.disk), root);
    return [...new Set([project.root, ...locateProjects([project], machine).flatMap(rootsOf).filter(startsIn)])];
  }

  #insert(by: Permit, input: RunInput, renewalKey: string): Run {
    const { store, now } = this.#parts;
    const agent = this.#agentFor(by, input);
    const projectId = input.projectId && pick(visibleProjects(store, by), input.projectId).id;
    by.demand('runs:manage', { projectId });
    const run: Run = {
      id: randomUUID(),
      companyId: by.companyId,
      beingId: agent.id,
      agentName: agent.name,
      userId: by.actor.userId,
      program: input.program ?? null,
      projectId: projectId ?? null,
      trustPreset: input.trustPreset,
      scope: checkedScope(this.#parts, by, agent, input.scope),
      workspace: input.trustPreset === 'standard' ? [] : this.#workspaceOf(by, agent, input),
      startedAt: new Date().toISOString(),
      expiresAt: new Date(now() + RUN_TOKEN_MS).toISOString(),
      endedAt: null,
      outcome: null,
      exitCode: null,
    };
    insertRun(store, run, hashOf(renewalKey), by.actor.keyId);
    return run;
  }

  #actorOf(run: Run) {
    const holder = runHolder(this.#parts.store, run.id);
    if (!holder) throw notFound();
    return holder.actor;
  }

  async #newToken(run: Run): Promise<Token> {
    const { store, now } = this.#parts;
    const { responsibleUserId } = agentFacts(this.#parts, this.#actorOf(run));
    const token = await signRunToken(store, run, responsibleUserId, now());
    extendRun(store, run.id, token.expiresAt);
    return token;
  }

  /** Renewal needs the renewal key, since a leaked token that could renew itself would never expire. */
  #renewable(id: string, renewalKey: string): Run {
    const { store, now } = this.#parts;
    const run = isRenewalOf(store, id, hashOf(renewalKey)) && findRun(store, id);
    if (run && !run.endedAt && now() < Date.parse(run.expiresAt) + RENEWAL_WINDOW_MS) return run;
    throw new AssentError('unauthorized', msg('error.access.runEnded'));
  }
}
