import type { Grant, Member } from '../../shared/access.ts';
import type { Effect, Pattern } from '../../shared/effect.ts';
import type { Project } from '../../shared/project.ts';

/** A user's or an agent's place in one company. Role and status are as stored, and may be ones that are not known. */
export interface Standing extends Pick<Member, 'allProjects'> {
  role: string;
  status: string;
  grants: readonly Pick<Grant, 'permission' | 'projectId' | 'taskId'>[];
}

export interface PersonFacts {
  kind: 'board';
  userId: string;
  isInstanceAdmin: boolean;
  /** By company. */
  standings: ReadonlyMap<string, Standing>;
}

/** What a set of tasks lets an agent touch. */
export interface TaskReach {
  taskIds: ReadonlySet<string>;
  folders: readonly string[];
  /** Hosts and tools. */
  patterns: readonly Pattern[];
}

export type ScopeFacts =
  | { kind: 'standard' | 'unknown' }
  | ({ kind: 'task_bridge' | 'watchdog' } & TaskReach)
  | { kind: 'skill_test'; folder: string };

export interface AgentFacts {
  kind: 'agent';
  companyId: string;
  standing?: Standing;
  /** The tasks that an assignment or a grant opens to it. */
  openTaskIds: ReadonlySet<string>;
  scope: ScopeFacts;
  /** The one project of its run. */
  projectId?: string;
  /** Present for a run that is not trusted. */
  lowTrust?: { workspace: readonly string[] };
  isGateway: boolean;
  responsibleUserId: string;
  /** Of its responsible user, and of its credential's user. A suspended person has none. */
  people: readonly [Standing | undefined, ...(Standing | undefined)[]];
  privateResources: readonly { ownerId: string; pattern: Pattern }[];
}

export type ActorFacts = PersonFacts | AgentFacts;

/** What is acted on. With only a company, the question is whether the actor may do this to anything there. */
export interface Resource {
  companyId: string;
  projectId?: string;
  taskId?: string;
  /** For a question or a run: whose it is. */
  of?: { userId: string | undefined };
  effect?: Effect;
  projects?: readonly Project[];
}
