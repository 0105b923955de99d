import type { Grant, Member } from '../../shared/access.ts';
import type { Effect, Pattern } from '../../shared/effect.ts';
import type { Project } from '../../shared/project.ts';

/**
 * A user's or an agent's membership of one company. The stored role and status may be values that this version lacks.
 */
export interface Membership extends Pick<Member, 'allProjects'> {
  role: string;
  status: string;
  grants: readonly Pick<Grant, 'permission' | 'projectId' | 'taskId'>[];
}

export interface PersonFacts {
  kind: 'board';
  userId: string;
  isInstanceAdmin: boolean;
  /** By company. */
  memberships: ReadonlyMap<string, Membership>;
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
  membership?: Membership;
  /** The tasks that it may work on, by assignment or by grant. */
  openTaskIds: ReadonlySet<string>;
  scope: ScopeFacts;
  /** The one project of its run. */
  projectId?: string;
  /** Present for a run that is not trusted. */
  lowTrust?: { workspace: readonly string[] };
  isGateway: boolean;
  responsibleUserId: string;
  /** The memberships of its responsible user and of its credential's user. A suspended person has none. */
  people: readonly [Membership | undefined, ...(Membership | undefined)[]];
  privateResources: readonly { ownerId: string; pattern: Pattern }[];
}

export type ActorFacts = PersonFacts | AgentFacts;

/** What is acted on. With only a company, the check is whether the actor may do this to at least one thing in it. */
export interface Resource {
  companyId: string;
  projectId?: string;
  taskId?: string;
  /** The owner of a question or a run. */
  of?: { userId: string | undefined };
  effect?: Effect;
  projects?: readonly Project[];
}
