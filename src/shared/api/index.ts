import { agents } from './agents.ts';
import { approvals } from './approvals.ts';
import { audit } from './audit.ts';
import { auth } from './auth.ts';
import { clients } from './clients.ts';
import { companies } from './companies.ts';
import type { Contract } from './contract.ts';
import { grants } from './grants.ts';
import { instance } from './instance.ts';
import { invitations } from './invitations.ts';
import { keys } from './keys.ts';
import { mcp } from './mcp.ts';
import { members } from './members.ts';
import { permissions } from './permissions.ts';
import { policy } from './policy.ts';
import { privateResources } from './private-resources.ts';
import { projects } from './projects.ts';
import { repositoryRules } from './repository-rules.ts';
import { rules } from './rules.ts';
import { runs } from './runs.ts';
import { scan } from './scan.ts';
import { sandbox } from './sandbox.ts';
import { sessions } from './sessions.ts';
import { tasks } from './tasks.ts';
import { toolPermissions } from './tool-permissions.ts';
import { undo } from './undo.ts';
import { users } from './users.ts';

/** The contract of every route. The gate serves them, and the screens and the command line call through them. */
export const API = {
  agents,
  approvals,
  audit,
  auth,
  clients,
  companies,
  grants,
  instance,
  invitations,
  keys,
  mcp,
  members,
  permissions,
  policy,
  privateResources,
  projects,
  repositoryRules,
  rules,
  runs,
  scan,
  sandbox,
  sessions,
  tasks,
  toolPermissions,
  undo,
  users,
};

export const ALL_CONTRACTS = Object.values(API).flatMap((area) => Object.values<Contract>(area));
