import { PROJECT_HERE } from '../../shared/api/sandbox.ts';
import type { AuditEntry, AuditPage } from '../../shared/audit.ts';
import { confinementSentence } from '../../shared/confinement-words.ts';
import { AssentError, invalid, verbatim } from '../../shared/errors.ts';
import { msg } from '../../shared/messages/index.ts';
import { pickNamed } from '../../shared/named.ts';
import { isWindowsPath } from '../../shared/paths.ts';
import type { Project } from '../../shared/project.ts';
import type { ProjectSandbox, RecentRefusal } from '../../shared/sandbox.ts';
import type { FactSource } from '../access/machines.ts';
import type { Permit } from '../access/permit.ts';
import type { AuditBrowser } from '../audit/browser.ts';
import { projectHolding } from '../chain/situation.ts';
import type { Checkpoints } from '../checkpoints/checkpoints.ts';
import { realPath } from '../effects/machine.ts';
import { runHolder, storedAgentActor } from '../identity/actors.ts';
import type { Snapshots } from '../rules/snapshots.ts';
import { compileProfile } from '../sandbox/profile.ts';
import type { Sandbox } from '../sandbox/sandbox.ts';
import { summarize } from '../sandbox/summary.ts';
import { findAgent, listAgents } from '../store/agents.ts';
import type { Pipeline } from './pipeline.ts';
import { remedyFor, requestFor } from './remedies.ts';
import { stanceOf } from './stance.ts';
import type { LauncherOf } from './try-out.ts';

interface Parts extends FactSource {
  pipeline: Pipeline;
  snapshots: Snapshots;
  sandbox: Pick<Sandbox, 'describe'>;
  checkpoints: Pick<Checkpoints, 'tooLarge'>;
  log: AuditBrowser;
  launcherOf: LauncherOf;
}

const MOST_ENTRIES = 300;
const MOST_REFUSALS = 20;

function kindOf({ permissionType, access }: AuditEntry): RecentRefusal['kind'] {
  if (permissionType === 'NetworkAccess') return 'connection';
  return permissionType === 'DataAccess' ? 'variable' : (access ?? 'read');
}

/** Says what confined code may do in a project, and what it was refused lately. */
export class ProjectSandboxes {
  readonly #parts: Parts;

  constructor(parts: Parts) {
    this.#parts = parts;
  }

  async describe(by: Permit, wanted: string, query: { agent?: string; folder?: string }): Promise<ProjectSandbox> {
    const { pipeline, sandbox, checkpoints, launcherOf } = this.#parts;
    const project = this.#project(by.companyId, wanted, query.folder);
    if (isWindowsPath(project.root))
      return {
        project,
        unconfined: confinementSentence({ isConfined: false, cause: 'windows' }),
        groups: [],
        refusals: [],
      };
    const agent = this.#agent(by.companyId, query.agent);
    const actor = storedAgentActor(agent);
    const { decision, chain } = await pipeline.judge(
      { actor, stance: stanceOf(this.#parts, actor) },
      {
        attempts: [{ permissionType: 'CommandLine', resource: 'true' }],
        cwd: project.root,
        launcher: launcherOf(agent),
      },
    );
    if (!chain) throw new AssentError('conflict', decision.explanationMessage ?? verbatim(decision.explanation));
    const { situation, closed, confinement } = chain;
    const profile = compileProfile({ situation, closed, tooLarge: checkpoints.tooLarge(project.root) });
    return {
      project,
      agent: { id: agent.id, name: agent.name },
      unconfined: confinement?.isConfined === false ? confinementSentence(confinement) : undefined,
      groups: summarize(await sandbox.describe(profile), profile, situation),
      refusals: await this.#refusals(by.companyId, project.id),
    };
  }

  #project(companyId: string, wanted: string, folder?: string): Project {
    const { snapshots, machine } = this.#parts;
    const { projects } = snapshots.of(companyId, machine);
    const found =
      wanted === PROJECT_HERE && folder
        ? projectHolding(realPath(folder, machine.disk), projects)
        : pickNamed(projects, wanted, 'project');
    if (!found) throw new AssentError('not_found', msg('confinement.noProject', { folder: folder ?? '' }));
    return { id: found.id, name: found.name, root: found.root, level: found.level };
  }

  /** Rules can differ by agent. Defaults to the first agent whose commands Assent starts. */
  #agent(companyId: string, wanted?: string) {
    const agents = listAgents(this.#parts.store, companyId).filter(({ machine }) => !machine);
    const agent = wanted ? pickNamed(agents, wanted, 'agent') : (agents.find(this.#parts.launcherOf) ?? agents[0]);
    if (!agent) throw invalid(msg('error.access.noAgent'));
    return agent;
  }

  async #refusals(companyId: string, projectId: string): Promise<RecentRefusal[]> {
    const { store, log, pipeline } = this.#parts;
    const page = await log.page(companyId, { project: projectId, result: 'Denied', limit: MOST_ENTRIES });
    const entries = (JSON.parse(page) as AuditPage).entries.filter(({ runningCommand }) => runningCommand);
    const same = Map.groupBy(entries, (each) => JSON.stringify([each.callerId, kindOf(each), each.resource]));

    const refusals: RecentRefusal[] = [];
    for (const [entry, ...earlier] of same.values().take(MOST_REFUSALS)) {
      const agent = entry && findAgent(store, entry.callerId);
      if (!agent) continue;
      const actor = (entry.runId ? runHolder(store, entry.runId)?.actor : undefined) ?? storedAgentActor(agent);
      // Redaction can leave a request that no longer parses.
      const judgement = await pipeline.judge({ actor }, requestFor(entry)).catch(() => undefined);
      if (!judgement) continue;
      const { scope, ...remedy } = remedyFor(entry, judgement);
      refusals.push({
        ...remedy,
        kind: kindOf(entry),
        resource: entry.resource,
        command: entry.runningCommand ?? '',
        agentName: agent.name,
        lastAt: entry.timestamp,
        times: earlier.length + 1,
        rule: scope && { ...scope, result: 'Allowed', beingId: agent.id, projectId, coversCurators: true },
      });
    }
    return refusals;
  }
}
