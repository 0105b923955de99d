import type { Command } from 'commander';
import { API } from '../../../shared/api/index.ts';
import type { Narrower } from '../../../shared/rule-review.ts';
import { board } from '../../board.ts';
import { jsonCommand, type JsonOption } from '../../json-option.ts';
import { print, printTable } from '../../output.ts';
import { ONLY_WORDS } from './request.ts';

interface Offer {
  id: string;
  resourcePrefix: string;
  narrower: Narrower;
}

const SHORTEST_ID = 6;

function printOffers(offers: Offer[], areApplied: boolean) {
  if (offers.length === 0) return console.log('No rule can be narrowed.');
  printTable(
    ['ID', 'PREFIX', areApplied ? 'NARROWED TO' : 'CAN BE NARROWED TO'],
    offers.map(({ id, resourcePrefix, narrower: { only, resourcePrefix: narrowed } }) => [
      id.slice(0, 8),
      resourcePrefix,
      `${narrowed} (${only ? ONLY_WORDS[only] : 'exact'})`,
    ]),
  );
  if (!areApplied) console.log('\nNothing was changed. Give the ids to narrow, or --all.');
}

async function narrow(ids: string[], options: JsonOption & { all?: boolean }) {
  const { rules } = await board(API.rules.list);
  const offers = rules.flatMap(({ id, resourcePrefix, flags: { narrower } }) =>
    narrower ? { id, resourcePrefix, narrower } : [],
  );
  const named = ids.map((start) => {
    const [offer, other] = offers.filter(({ id }) => start.length >= SHORTEST_ID && id.startsWith(start));
    if (!offer || other) throw new Error(`"${start}" is not the id of one rule that can be narrowed.`);
    return offer;
  });
  const chosen = options.all ? offers : named;
  for (const { id, narrower } of chosen) await board(API.rules.change, { params: { id }, body: narrower });
  const applied = chosen.length > 0;
  print(options, { applied, rules: applied ? chosen : offers }, (shown) => printOffers(shown.rules, applied));
}

export function addNarrowCommand(rules: Command) {
  jsonCommand(rules, 'narrow', 'List the allows that cover several actions, or narrow them')
    .argument('[ids...]', 'the rules to narrow')
    .option('--all', 'narrow every one')
    .action(narrow);
}
