import assert from 'node:assert/strict';
import { judgeEffects } from '../../src/main/chain/chain.ts';
import { ruleOpinions } from '../../src/main/chain/clauses.ts';
import { decisionOf } from '../../src/main/chain/explain.ts';
import { authenticate } from '../../src/main/identity/identify.ts';
import { insertRule } from '../../src/main/store/rules.ts';
import { gateRequestOf } from '../../src/shared/request.ts';
import { file, startGate } from '../../test/support/gate.ts';
import { casbinWith, cedarWith } from '../support/rule-peers.ts';
import { duration, number, times } from '../support/table.ts';
import { interleaved, median, seededRandom, timed } from '../support/timing.ts';

const [FEW, MANY] = [10, 10_000];
const TURNS = { warmUp: 2, rounds: 9 };
/** Assent decides every path in each round, and a peer the next few. */
const [PATHS, PATHS_OF_A_PEER] = [5000, 20];

const folderOf = (index) => `/srv/team-${index % 100}/service-${index}`;

/** One in five denies a folder inside an allowed one. Those come first, so "first match" and "a deny wins" agree. */
function rulesOf(count) {
  const rule = (resourcePrefix, result) => ({ permissionType: 'FileAccess', resourcePrefix, result });
  return [
    ...Array.from({ length: count / 5 }, (_, index) => rule(`${folderOf(index * 4)}/private`, 'Denied')),
    ...Array.from({ length: (count / 5) * 4 }, (_, index) => rule(folderOf(index), 'Allowed')),
  ];
}

/** Spread evenly over the rules. One in five lies under none. */
function pathsFor(count) {
  const random = seededRandom();
  return Array.from(
    { length: PATHS },
    (_, index) => `${folderOf(Math.floor(random() * count))}/${random() < 0.3 ? 'private' : 'src'}/file-${index}.ts`,
  );
}

async function assentWith(t, count) {
  const { gate, addAgent, addRule } = await startGate(t);
  const { store, founding } = gate;
  store.transaction(() => rulesOf(count).forEach((rule) => insertRule(store, founding.companyId, rule)));
  const caller = await authenticate(store, (await addAgent({ isCurator: false })).key, gate.now());
  const requests = pathsFor(count).map((path) => gateRequestOf(file(path, 'write')));
  const judged = [];
  for (const request of requests) judged.push(await gate.pipeline.judge(caller, request));
  const prepared = judged.map(({ chain }) => [chain.verdicts.map(({ effect }) => effect), chain.situation]);
  return {
    allows: judged.map(({ decision }) => decision.result === 'Allowed'),
    match() {
      for (const [[effect], situation] of prepared) ruleOpinions(effect, situation);
    },
    chain() {
      for (const [effects, situation] of prepared) decisionOf(judgeEffects(effects, situation));
    },
    async pipeline() {
      for (const request of requests) await gate.pipeline.judge(caller, request);
    },
    async afterChange(round) {
      await addRule('FileAccess', `/srv/new-${round}`, 'Allowed');
      return timed(() => gate.pipeline.judge(caller, requests[0]));
    },
  };
}

export async function measure(t) {
  const [few, many] = [await assentWith(t, FEW), await assentWith(t, MANY)];
  const paths = pathsFor(MANY);
  const agreeing = (allows) => (round) => {
    for (let index = round * PATHS_OF_A_PEER; index < (round + 1) * PATHS_OF_A_PEER; index++)
      assert.equal(allows(paths[index]), many.allows[index], `The verdicts on ${paths[index]} differ.`);
  };
  const taken = await interleaved(
    {
      casbin: agreeing(await casbinWith(rulesOf(MANY))),
      cedar: agreeing(cedarWith(rulesOf(MANY))),
      match: many.match,
      fewMatch: few.match,
      chain: many.chain,
      fewChain: few.chain,
      pipeline: many.pipeline,
      fewPipeline: few.pipeline,
    },
    TURNS,
  );
  const [casbin, cedar] = [taken.casbin / PATHS_OF_A_PEER, taken.cedar / PATHS_OF_A_PEER];
  const rebuilds = [];
  for (let round = 0; round < TURNS.rounds; round++) rebuilds.push(await many.afterChange(round));

  const linesOf = (work, atMany, atFew, hasTarget = true) => [
    {
      work: `A path, ${number(MANY)} rules: ${work}`,
      figure: `${duration(atMany)} (${times(casbin / atMany)} and ${times(cedar / atMany)} faster)`,
      peer: `casbin ${duration(casbin)}, cedar-wasm ${duration(cedar)}`,
      ...(hasTarget && { target: '1,000× faster', isMet: atMany * 1000 <= Math.min(casbin, cedar) }),
    },
    {
      work: `The same, against its cost at ${FEW} rules`,
      figure: times(atMany / atFew),
      peer: duration(atFew),
      target: 'within 2×',
      isMet: atMany <= 2 * atFew,
    },
  ];
  return [
    ...linesOf('the rules alone', taken.match / PATHS, taken.fewMatch / PATHS),
    ...linesOf('the whole chain', taken.chain / PATHS, taken.fewChain / PATHS),
    ...linesOf('the whole judgement', taken.pipeline / PATHS, taken.fewPipeline / PATHS, false),
    { work: `First decision after a change to ${number(MANY)} rules`, figure: duration(median(rebuilds)) },
  ];
}
