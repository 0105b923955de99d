// Commands that list, save and remove a company's things.
import { Option, type Command } from 'commander';
import type { Method } from '../shared/bridge.ts';
import { board } from './board.ts';
import { jsonCommand, type JsonOption } from './json-option.ts';
import { print, printTable } from './output.ts';

export interface CompanyOptions extends JsonOption {
  company?: string;
}

export const companyOption = () => new Option('--company <name>', 'a company other than your first');

export const companyCommand = (...command: Parameters<typeof jsonCommand>) =>
  jsonCommand(...command).addOption(companyOption());

export const inCompany = <Reply>({ company }: CompanyOptions, method: Method, path: string, body?: unknown) =>
  board<Reply>(method, company ? `${path}?companyId=${encodeURIComponent(company)}` : path, body);

export interface Listing<Thing> {
  path: string;
  /** The field of the reply that holds the list. */
  field: string;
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
    const reply = await inCompany<Record<string, Thing[]>>(options, 'GET', listing.path);
    const things = reply[listing.field] ?? [];
    print(options, reply, () => (things.length > 0 ? printThings(listing, things) : console.log(listing.empty)));
  });
  return group;
}

export const pathOf = ({ path }: { path: string }, id: string) => `${path}/${encodeURIComponent(id)}`;

/** Adds a thing, or with an `id` changes it, and prints its row. */
export async function save<Thing>(listing: Listing<Thing>, options: CompanyOptions, body: unknown, id?: string) {
  const [method, path] =
    id === undefined ? (['POST', listing.path] as const) : (['PATCH', pathOf(listing, id)] as const);
  print(options, await inCompany<Thing>(options, method, path, body), (thing) => printThings(listing, [thing]));
}

export function removalCommand(group: Command, verb: string, description: string, listing: { path: string }) {
  companyCommand(group, `${verb} <id>`, description).action(async (id: string, options: CompanyOptions) => {
    await inCompany(options, 'DELETE', pathOf(listing, id));
    print(options, { id }, () => console.log('Done.'));
  });
}
