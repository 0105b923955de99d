// Commands that list, save and remove a company's things.
import { Option, type Command } from 'commander';
import type { z } from 'zod';
import type { ReplyOf, Input } from '../shared/api/call.ts';
import { type Contract } from '../shared/api/contract.ts';
import { replyOf } from '../shared/reply.ts';
import { board, streamFromBoard } from './board.ts';
import { jsonCommand, type JsonOption } from './json-option.ts';
import { print, printTable } from './output.ts';
import { prepare } from './transport.ts';

export interface CompanyOptions extends JsonOption {
  company?: string;
}

export const companyOption = () => new Option('--company <name>', 'a company other than your first');

export const companyCommand = (...command: Parameters<typeof jsonCommand>) =>
  jsonCommand(...command).addOption(companyOption());

/** A route whose reply has one field, which holds the list. */
type ListRoute<Thing> = Contract & { method: 'GET'; reply: z.ZodType<Record<string, Thing[]>> };

export interface Listing<Thing> {
  route: ListRoute<Thing>;
  empty: string;
  columns: Record<string, (thing: Thing) => string | null>;
}

function printThings<Thing>({ columns }: Listing<Thing>, things: Thing[]) {
  printTable(
    Object.keys(columns),
    things.map((thing) => Object.values(columns).map((cell) => cell(thing) || '-')),
  );
}

/** A command whose default is to list. Returns it, for its other subcommands. */
export function listingCommand<Thing>(program: Command, name: string, description: string, listing: Listing<Thing>) {
  const group = program.command(name).description(description);
  companyCommand(group, 'list', 'List them', { isDefault: true }).action(async (options: CompanyOptions) => {
    const reply = await board(listing.route, { companyId: options.company });
    const things = Object.values(reply).flat();
    print(options, reply, () => (things.length > 0 ? printThings(listing, things) : console.log(listing.empty)));
  });
  return group;
}

/** Calls a route that adds or changes a thing, and prints its row. */
export async function save<C extends Contract>(
  listing: Listing<ReplyOf<C>>,
  options: CompanyOptions,
  route: C,
  input: Input<C>,
) {
  const thing = await streamFromBoard(
    prepare<Contract>(route, { ...input, companyId: options.company }),
    replyOf<ReplyOf<C>>,
  );
  print(options, thing, () => printThings(listing, [thing]));
}

export function removalCommand(
  group: Command,
  verb: string,
  description: string,
  route: Contract & { method: 'DELETE' },
) {
  companyCommand(group, `${verb} <id>`, description).action(async (id: string, options: CompanyOptions) => {
    await board(route, { params: { id }, companyId: options.company });
    print(options, { id }, () => console.log('Done.'));
  });
}
