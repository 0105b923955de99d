import { Argument, Option, type Command } from 'commander';
import { MemberStatus, Permission, Role, type Company, type Grant, type Member } from '../../../shared/access.ts';
import { API } from '../../../shared/api/index.ts';
import { jsonCommand } from '../../json-option.ts';
import {
  companyCommand,
  listingCommand,
  removalCommand,
  save,
  type CompanyOptions,
  type Listing,
} from '../../listing.ts';

const COMPANIES: Listing<Company> = {
  route: API.companies.list,
  empty: 'You belong to no company.',
  columns: { ID: ({ id }) => id, NAME: ({ name }) => name },
};

export function addCompaniesCommand(program: Command) {
  const companies = listingCommand(program, 'companies', 'Keep separate sets of agents, rules and history', COMPANIES);
  jsonCommand(companies, 'add <name>', 'Add a company that you own').action((name: string, options: CompanyOptions) =>
    save(COMPANIES, options, API.companies.add, { body: { name } }),
  );
  jsonCommand(companies, 'set <company>', 'Change a company')
    .option('--name <name>', 'a new name')
    .option('--responsible <person>', 'who answers for keys made for the company')
    .action((company: string, { name, responsible, json }: CompanyOptions & { name?: string; responsible?: string }) =>
      save(COMPANIES, { json, company }, API.companies.change, {
        params: { id: company },
        body: { name, defaultResponsibleUserId: responsible },
      }),
    );
}

const MEMBERS: Listing<Member> = {
  route: API.members.list,
  empty: 'No members.',
  columns: {
    ID: ({ id }) => id,
    NAME: ({ name }) => name,
    KIND: ({ kind }) => kind,
    ROLE: ({ role }) => role,
    STATUS: ({ status }) => status,
    PROJECTS: ({ allProjects }) => (allProjects ? 'all' : 'granted'),
  },
};

type MemberOptions = CompanyOptions & { role?: Role; status?: MemberStatus; projects?: string; existing?: boolean };
const roleOption = () => new Option('--role <role>').choices(Role.options);

export function addMembersCommand(program: Command) {
  const members = listingCommand(
    program,
    'members',
    "List a company's people and agents, and set their roles",
    MEMBERS,
  );
  companyCommand(members, 'add <name>', 'Add a person')
    .addOption(roleOption().default('member'))
    .option('--existing', 'a person who is in another company already')
    .action((name: string, options: MemberOptions) =>
      save(MEMBERS, options, API.members.add, {
        body: { [options.existing ? 'userId' : 'name']: name, role: options.role },
      }),
    );
  companyCommand(members, 'set <member>', 'Change a role or a status, or hold a member to its granted projects')
    .addOption(roleOption())
    .addOption(new Option('--status <status>').choices(MemberStatus.options))
    .addOption(new Option('--projects <which>').choices(['all', 'granted']))
    .action((member: string, { role, status, projects, ...options }: MemberOptions) =>
      save(MEMBERS, options, API.members.change, {
        params: { id: member },
        body: { role, status, allProjects: projects ? projects === 'all' : undefined },
      }),
    );
}

const GRANTS: Listing<Grant> = {
  route: API.grants.list,
  empty: 'No grants: everyone has what their role gives.',
  columns: {
    ID: ({ id }) => id,
    MEMBER: ({ memberName }) => memberName,
    PERMISSION: ({ permission }) => permission,
    'LIMITED TO': ({ limitedTo }) => limitedTo,
  },
};

export function addGrantsCommand(program: Command) {
  const grants = listingCommand(program, 'grants', 'Give a member one permission beyond its role', GRANTS);
  companyCommand(grants, 'add <member>', 'Grant a permission')
    .addArgument(new Argument('<permission>').choices(Permission.options))
    .option('--project <name>', 'for projects:work or approvals:answer')
    .option('--task <name>', 'for tasks:work')
    .action((memberId: string, permission: Permission, options: CompanyOptions & { project?: string; task?: string }) =>
      save(GRANTS, options, API.grants.add, {
        body: { memberId, permission, projectId: options.project, taskId: options.task },
      }),
    );
  removalCommand(grants, 'remove', 'Take back a grant', API.grants.delete);
}
