import { hostname } from 'node:os';
import { resolve } from 'node:path';
import type { Command } from 'commander';
import { readCertificateFile } from '../../../main/network/certificate.ts';
import type { InputArgument, ReplyOf } from '../../../shared/api/call.ts';
import { type Contract } from '../../../shared/api/contract.ts';
import { API } from '../../../shared/api/index.ts';
import { replyOf } from '../../../shared/reply.ts';
import type { Enrolment } from '../../../shared/team.ts';
import { jsonCommand, type JsonOption } from '../../json-option.ts';
import { print } from '../../output.ts';
import { bearer, type SendOptions, prepare, send } from '../../transport.ts';
import { describeThisMachine } from '../clients/this-machine.ts';

const TIMEOUT_MS = 20_000;
export const PENDING = 'It is denied everything until an operator or an admin approves it, under Team.';

export interface RemoteOptions {
  url?: string;
  invite?: string;
  ca?: string;
}

export interface RemoteGate {
  url: string;
  ca?: string;
}

export const withRemoteOptions = (command: Command) =>
  command
    .option('--url <url>', 'the address of a gate on another machine (default: ASSENT_URL)')
    .option('--invite <code>', "an agent's invitation to that gate; not needed with ASSENT_BOARD_KEY")
    .option('--ca <file>', "the private authority that the gate's certificate comes from (default: ASSENT_CA)");

export function remoteGate({ url = process.env.ASSENT_URL, ca = process.env.ASSENT_CA }: RemoteOptions): RemoteGate {
  const parsed = URL.parse(url ?? '');
  if (!parsed || !/^https?:$/.test(parsed.protocol))
    throw new Error("Give the gate's address, as --url https://HOST:PORT.");
  if (ca) readCertificateFile(resolve(ca));
  return { url: parsed.origin, ca: ca ? resolve(ca) : undefined };
}

export const callRemote = async <C extends Contract>(
  gate: RemoteGate,
  contract: C,
  ...input: InputArgument<C, SendOptions>
) => replyOf<ReplyOf<C>>(await send(gate, { ...prepare(contract, ...input), signal: AbortSignal.timeout(TIMEOUT_MS) }));

async function ownInvitation(gate: RemoteGate): Promise<string> {
  const key = process.env.ASSENT_BOARD_KEY;
  if (!key)
    throw new Error('Add --invite CODE. "Connect an agent", under Team in that gate\'s console, gives you one.');
  return (await callRemote(gate, API.invitations.inviteAgent, { headers: bearer(key) })).code;
}

/** Enrols an agent of this machine with a remote gate. */
export async function enrolRemotely(
  gate: RemoteGate,
  invite: string | undefined,
  agent: Pick<Enrolment, 'name' | 'client'>,
) {
  const body: Enrolment = {
    ...agent,
    name: `${agent.name} (${hostname()})`.slice(0, 100),
    code: invite ?? (await ownInvitation(gate)),
    machine: describeThisMachine(),
  };
  return callRemote(gate, API.auth.enrol, { body });
}

export function addJoinCommand(program: Command) {
  const command = jsonCommand(program, 'join <name>', "Add an agent of your own making to another machine's gate");
  withRemoteOptions(command).action(async (name: string, options: RemoteOptions & JsonOption) => {
    print(options, await enrolRemotely(remoteGate(options), options.invite, { name }), ({ key, isPending }) => {
      console.log(`Its key, for ASSENT_AGENT_KEY (shown only now): ${key}`);
      if (isPending) console.log(PENDING);
    });
  });
}
