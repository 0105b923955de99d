/**
 * The tables that hold permissions, most important first. Each lists the columns that identify a row, those that only
 * say whose it is, and those whose changes are described.
 */
export const TABLES = {
  users: { key: 'id', owners: '', fields: 'name is_instance_admin is_suspended' },
  companies: { key: 'id', owners: '', fields: 'name default_responsible_user_id' },
  agents: { key: 'id', owners: 'company_id', fields: 'name is_curator stance' },
  projects: { key: 'id', owners: 'company_id', fields: 'name root level' },
  tasks: { key: 'id', owners: 'company_id', fields: 'name status parent_id assignee_id folders hosts tools' },
  members: { key: 'id', owners: 'company_id user_id agent_id', fields: 'role status all_projects' },
  grants: { key: 'id', owners: 'member_id', fields: 'permission project_id task_id' },
  rules: {
    key: 'id',
    owners: 'company_id',
    fields: `result permission_type resource_prefix access exact only wildcards outside agent_id project_id folder
      covers_curators expires_at enabled description`,
  },
  policies: { key: 'company_id', owners: '', fields: 'policy' },
  block_lists: { key: 'name', owners: 'company_id', fields: 'hosts' },
  tool_permissions: { key: 'owner_id', owners: 'company_id', fields: 'template permissions' },
  repository_rules: { key: 'project_id', owners: '', fields: 'accepted restrictions' },
  private_resources: { key: 'id', owners: 'company_id', fields: 'permission_type resource_prefix owner_id' },
  settings: { key: 'name', owners: '', fields: 'value' },
  runs: { key: 'id', owners: 'company_id agent_id', fields: 'program project_id trust_preset scope outcome' },
  keys: { key: 'id', owners: 'agent_id user_id', fields: 'name scope expires_at revoked_at' },
  links: { key: 'id', owners: 'company_id made_by', fields: 'kind label user_id role expires_at' },
  stopped_sessions: { key: 'id', owners: '', fields: '' },
};
export type Table = keyof typeof TABLES;
export const TABLE_NAMES = Object.keys(TABLES) as Table[];

export const columnsIn = (list: string): string[] => list.match(/\w+/g) ?? [];

export type Row = Partial<Record<string, string | number | null>>;

/** A row before and after a change. One side is absent for a row that was added or removed. */
export interface RowChange {
  table: Table;
  before?: Row;
  after?: Row;
}
