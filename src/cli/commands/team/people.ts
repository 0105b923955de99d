import { Option, type Command } from 'commander';
import type { z } from 'zod';
import { CLIENT_IDS } from '../../../main/clients/registry.ts';
import { Role } from '../../../shared/access.ts';
import { type Contract } from '../../../shared/api/contract.ts';
import { API } from '../../../shared/api/index.ts';
import {
  connectCommand,
  linkUrl,
  type Invitation,
  type JoinRequest,
  type NewLink,
  type Person,
} from '../../../shared/team.ts';
import { board } from '../../board.ts';
import { companyCommand, listingCommand, removalCommand, type CompanyOptions, type Listing } from '../../listing.ts';
import { print } from '../../output.ts';

function printLink(options: CompanyOptions, link: NewLink, advice: string, text = linkUrl(link)) {
  print(options, { ...link, url: linkUrl(link) }, () =>
    console.log(`${advice} It works once, until ${link.expiresAt.slice(0, 10)}.\n\n  ${text}`),
  );
}

const INVITATIONS: Listing<Invitation> = {
  route: API.invitations.list,
  empty: 'No open invitations. Make one with "assent invite person" or "assent invite agent".',
  columns: {
    ID: ({ id }) => id,
    KIND: ({ kind }) => kind,
    FOR: ({ label }) => label,
    ROLE: ({ role }) => role,
    BY: ({ invitedBy }) => invitedBy,
    EXPIRES: ({ expiresAt }) => expiresAt,
  },
};

type InviteOptions = CompanyOptions & { role?: Role; days?: number };

export function addInviteCommand(program: Command) {
  const invite = listingCommand(program, 'invite', 'Invite a person, or an agent on another machine', INVITATIONS);
  const days = () => new Option('--days <number>', 'how long it stays open (default: 7)').argParser(Number);
  companyCommand(invite, 'person [label]', 'Make a link with which a person asks to join')
    .addOption(new Option('--role <role>').choices(Role.options).default('member'))
    .addOption(days())
    .action(async (label: string | undefined, { role, days, ...options }: InviteOptions) => {
      const link = await board(API.invitations.invitePerson, {
        body: { label, role, days },
        companyId: options.company,
      });
      printLink(options, link, 'Send them this link.');
    });
  companyCommand(invite, 'agent [label]', 'Make a code that connects one agent, which you will answer for')
    .addOption(days())
    .action(async (label: string | undefined, { days, ...options }: InviteOptions) => {
      const link = await board(API.invitations.inviteAgent, { body: { label, days }, companyId: options.company });
      printLink(
        options,
        link,
        "Run this on the agent's machine, with its client's name.",
        connectCommand(link, CLIENT_IDS[0] ?? ''),
      );
    });
  removalCommand(invite, 'withdraw', 'Withdraw an invitation', API.invitations.withdraw);
}

const REQUESTS: Listing<JoinRequest> = {
  route: API.invitations.joinRequests,
  empty: 'Nobody is waiting to join.',
  columns: {
    ID: ({ id }) => id,
    KIND: ({ kind }) => kind,
    NAME: ({ name }) => name,
    ROLE: ({ role }) => role,
    'EMAIL OR PERSON': ({ detail }) => detail,
  },
};

type VerbRoute = typeof API.users.change | typeof API.invitations.answerJoinRequest;

/** Adds a subcommand for each verb, which sends its body to the thing named. */
function verbs<C extends VerbRoute>(
  group: Command,
  route: C,
  table: Record<string, [description: string, body: z.input<C['body']>]>,
) {
  for (const [verb, [description, body]] of Object.entries(table)) {
    companyCommand(group, `${verb} <name>`, description).action(async (name: string, options: CompanyOptions) => {
      const reply = await board<Contract & { body: z.ZodType }>(route, {
        params: { id: name },
        body,
        companyId: options.company,
      });
      print(options, reply ?? { name }, () => console.log('Done.'));
    });
  }
}

export function addRequestsCommand(program: Command) {
  verbs(
    listingCommand(program, 'requests', 'Let in the people and agents that ask to join', REQUESTS),
    API.invitations.answerJoinRequest,
    {
      approve: ['Let one in', { isApproved: true }],
      decline: ['Turn one down', { isApproved: false }],
    },
  );
}

const PEOPLE: Listing<Person> = {
  route: API.users.list,
  empty: 'Nobody.',
  columns: {
    ID: ({ id }) => id,
    NAME: ({ name }) => name,
    EMAIL: ({ email }) => email,
    STANDING: ({ isSuspended, isInstanceAdmin }) =>
      isSuspended ? 'suspended' : isInstanceAdmin ? 'instance admin' : '',
  },
};

export function addPeopleCommand(program: Command) {
  const people = listingCommand(program, 'people', 'Manage the people of every company', PEOPLE);
  verbs(people, API.users.change, {
    suspend: ["End a person's sessions and keys, and stop their agents", { isSuspended: true }],
    reinstate: ['Let a suspended person back in', { isSuspended: false }],
    promote: ['Make a person an instance admin', { isInstanceAdmin: true }],
    demote: ['Take that back', { isInstanceAdmin: false }],
  });
  companyCommand(people, 'key <name>', 'Make a board key for a person who does not sign in, and print it this once')
    .option('--days <number>', 'how long it lasts (default: 90)', Number)
    .action(async (name: string, { days, ...options }: InviteOptions) => {
      const made = await board(API.users.addKey, { params: { id: name }, body: { days }, companyId: options.company });
      print(options, made, ({ key }) => console.log(key));
    });
  companyCommand(people, 'reset <name>', 'Make a link with which a person chooses a new password').action(
    async (name: string, options: CompanyOptions) =>
      printLink(
        options,
        await board(API.users.addLink, { params: { id: name }, companyId: options.company }),
        'Send them this link.',
      ),
  );
}
