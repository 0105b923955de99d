import { AssentError } from '../../shared/errors.ts';
import { msg } from '../../shared/messages/index.ts';
import { isWithin } from '../../shared/paths.ts';
import type { Project } from '../../shared/project.ts';
import { withDefaults } from '../../shared/rule.ts';
import type { ProposedProject, ScanProgress, ScanReport, ScanRequest } from '../../shared/scan.ts';
import { MINUTE } from '../../shared/time.ts';
import { ScriptRunner } from '../chain/script/script-runner.ts';
import type { LocalClients } from '../clients/connection/local.ts';
import { CLIENTS } from '../clients/registry.ts';
import { Scanner } from '../effects/search/scanner.ts';
import type { JudgeSources } from '../gate/judgement.ts';
import { withStatCache } from '../effects/stat-cache.ts';
import { paced } from '../rules/pacing.ts';
import type { Snapshot } from '../rules/snapshots.ts';
import { listAgents } from '../store/agents.ts';
import { newHistory } from '../store/rules.ts';
import { collectCalls, type Call } from './collect.ts';
import { commonestQuestions, commonestRisks, countOf, questionsIn, risksIn } from './findings.ts';
import { projectsToPropose, rulesToPropose } from './proposals.ts';
import { replay, type Company, type Outcome } from './replay.ts';
import { SLICE_MS, findTranscripts } from './transcripts.ts';

const PROGRESS_MS = 150;

interface Parts extends Omit<JudgeSources, 'script' | 'scanner'> {
  clients: Pick<LocalClients, 'historyFolders'>;
}

interface Job extends Pick<Company, 'companyId' | 'userId'> {
  request: ScanRequest;
  signal: AbortSignal;
  onProgress: (progress: ScanProgress) => void;
}

type Step = (progress: ScanProgress) => void;

/** Replaces each outcome with the same call's outcome in `later`, if it has one. */
function updated(outcomes: readonly Outcome[], later: readonly Outcome[]): Outcome[] {
  const byCall = new Map(later.map((outcome) => [outcome.call, outcome]));
  return outcomes.map((outcome) => byCall.get(outcome.call) ?? outcome);
}

/** A question counts for the project that it was asked in, or else for the one whose file it was about. */
function withSavings(projects: readonly Project[], before: readonly Outcome[], after: readonly Outcome[]) {
  const proposed = projects.map(({ id, name, root }): ProposedProject => ({ id, name, root, saves: 0 }));
  for (const [index, { result, open, call }] of before.entries()) {
    if (result !== 'AskUser' || after[index]?.result !== 'Allowed') continue;
    const project =
      proposed.find(({ id }) => id === after[index]?.projectId) ??
      proposed.find(({ root }) => open.some(({ resource }) => isWithin(resource, root)));
    if (project) project.saves += call.times;
  }
  return proposed.sort((a, b) => b.saves - a.saves);
}

/** Replays the clients' past calls through the judging stages alone, so nothing is run, asked or recorded. */
export class HistoryScan {
  readonly #parts: Parts;
  readonly #closing = new AbortController();
  #progress?: ScanProgress;

  constructor(parts: Parts) {
    this.#parts = parts;
  }

  /** Undefined unless a scan is running. */
  get progress(): ScanProgress | undefined {
    return this.#progress;
  }

  close() {
    this.#closing.abort();
  }

  async run({ signal, onProgress, ...job }: Job): Promise<ScanReport> {
    if (this.#progress) throw new AssentError('conflict', msg('scan.busy'));
    if (this.#parts.snapshots.settings.denyAll) throw new AssentError('conflict', msg('scan.paused'));
    const ended = AbortSignal.any([signal, this.#closing.signal]);
    let toldAt = -Infinity;
    const step: Step = (progress) => {
      ended.throwIfAborted();
      this.#progress = progress;
      if (performance.now() - toldAt < PROGRESS_MS) return;
      toldAt = performance.now();
      onProgress(progress);
    };
    // With workers of its own, no real decision queues behind a replayed search or script.
    const sources = { ...this.#parts, script: new ScriptRunner(), scanner: new Scanner() };
    try {
      step({ phase: 'reading', done: 0, total: 0 });
      return await this.#scan(sources, job, step);
    } finally {
      this.#progress = undefined;
      sources.script.close();
      await sources.scanner.close();
    }
  }

  async #collect({ days, configFolders = {} }: ScanRequest, step: Step) {
    const { clients, machine, now } = this.#parts;
    const since = now() - days * 24 * 60 * MINUTE;
    const searches = CLIENTS.flatMap((client) =>
      clients
        .historyFolders(client.id, configFolders[client.id])
        .map((folder) => findTranscripts(client, folder, since)),
    );
    const found = (await Promise.all(searches)).flat();
    return collectCalls(found, since, machine, (done) => step({ phase: 'reading', done, total: found.length }));
  }

  async #scan(sources: JudgeSources, { request, ...owner }: Omit<Job, 'signal' | 'onProgress'>, step: Step) {
    const { store, machine, snapshots } = sources;
    const agents = listAgents(store, owner.companyId);
    const connected = agents.flatMap((agent) =>
      agent.client && !agent.machine ? [[agent.client, agent] as const] : [],
    );
    // The disk itself is not cached, since judging also checks the rules that real decisions share against it.
    const { relocations } = withStatCache(machine);
    const company = { ...owner, agents: new Map(connected), machine: { ...machine, relocations } };

    async function replayAll(phase: ScanProgress['phase'], calls: readonly Call[], trial?: Snapshot) {
      const outcomes: Outcome[] = [];
      for await (const [done, call] of paced(calls.entries(), SLICE_MS)) {
        step({ phase, done, total: calls.length });
        const outcome = await replay(sources, company, call, trial);
        if (outcome) outcomes.push(outcome);
      }
      return outcomes;
    }
    const callsOf = (outcomes: readonly Outcome[]) => outcomes.map(({ call }) => call);

    const { calls, unreadCalls, ...read } = await this.#collect(request, step);
    const today = await replayAll('judging', calls);

    const projects = projectsToPropose(today, machine);
    const affected = projects.length > 0 ? today.filter((each) => !each.projectId || each.result !== 'Allowed') : [];
    const inProjects = snapshots.build(owner.companyId, machine, { projects });
    const withProjects = updated(today, await replayAll('projects', callsOf(affected), inProjects));

    const candidates = rulesToPropose(withProjects);
    const rules = candidates.map(({ rule }) => ({ ...newHistory(), ...withDefaults(rule) }));
    const open = rules.length > 0 ? questionsIn(withProjects) : [];
    const last = await replayAll(
      'rules',
      callsOf(open),
      snapshots.build(owner.companyId, machine, { projects, rules }),
    );
    const withAll = updated(withProjects, last);
    const saved = new Set(callsOf(last.filter(({ result }) => result === 'Allowed')));

    const report: ScanReport = {
      ...read,
      days: request.days,
      calls: countOf(today),
      unreadCalls: unreadCalls + calls.reduce((sum, { times }) => sum + times, 0) - countOf(today),
      questions: countOf(questionsIn(today)),
      denied: countOf(today.filter(({ result }) => result === 'Denied')),
      questionsLeft: countOf(questionsIn(withAll)),
      asked: commonestQuestions(today),
      stillAsked: commonestQuestions(withAll),
      risky: commonestRisks(withProjects),
      riskyCalls: countOf(risksIn(withProjects)),
      projects: withSavings(projects, today, withProjects),
      rules: candidates
        .map(({ rule, questions }) => ({
          rule,
          agentName: agents.find(({ id }) => id === rule.beingId)?.name,
          projectName: inProjects.projects.find(({ id }) => id === rule.projectId)?.name,
          saves: countOf(questions.filter(({ call }) => saved.has(call))),
        }))
        .filter(({ saves }) => saves > 0),
    };
    return report;
  }
}
