import assert from 'node:assert/strict';
import { test } from 'node:test';
import * as fc from 'fast-check';
import { match } from '../../../src/main/chain/matching.ts';
import { PrefixIndex } from '../../../src/main/chain/prefix-index.ts';
import { effectsOf } from '../../../src/main/effects/analyze.ts';
import { parsePattern } from '../../../src/main/effects/patterns.ts';
import { quoteWord } from '../../../src/shared/quoting.ts';
import { PLACE } from '../../support/effects.ts';
import { command, startGate } from '../../support/gate.ts';

const SEED = 8417;
const of = (text) => fc.constantFrom(...text.split(' '));
const joined = (part, separator, minLength = 1) =>
  fc.array(part, { minLength, maxLength: 3 }).map((parts) => parts.join(separator));
const template = (...parts) => fc.tuple(...parts).map((each) => each.join(''));

const path = template(of('/ C:/ c:\\ ~/'), joined(of('a A ab .a é b'), '/', 0));
const RESOURCES = {
  CommandLine: template(
    of('git /usr/bin/git rm RM tool'),
    fc.constant(' '),
    joined(of('push -f --force -rf a stash'), ' ', 0),
  ),
  FileAccess: path,
  NetworkAccess: template(joined(of('a ab b A'), '.'), of('.com .com:80 .com/a .com/a/b')),
  Function: fc
    .tuple(of('a A ab mcp mcp__a mcp_a_b'), joined(template(of(': / .'), of('a b')), '', 0))
    .map((parts) => parts.join('')),
};
const typed = fc.oneof(
  ...Object.entries(RESOURCES).map(([permissionType, resource]) =>
    fc.record({ permissionType: fc.constant(permissionType), resource }),
  ),
);
/** Replaces some of a rule's characters by wildcards, where that leaves a rule that can be saved. */
function wildcardPattern(scope, allows, cuts) {
  const resourcePrefix = cuts.reduce(
    (text, [at, length, star]) =>
      text.slice(0, at % (text.length + 1)) + star + text.slice((at % (text.length + 1)) + length),
    scope.resourcePrefix,
  );
  try {
    return parsePattern({ ...scope, resourcePrefix, wildcards: true }, allows, PLACE.machine);
  } catch {
    return parsePattern(scope, allows, PLACE.machine);
  }
}
const cuts = fc.array(fc.tuple(fc.nat(20), fc.nat(3), of('* * **')), { maxLength: 2 });
const access = fc.constantFrom(undefined, 'read', 'write');

test('the index finds exactly the rules that a plain scan finds, in their order', () => {
  const rule = fc
    .tuple(typed, of('Allowed Denied AskUser'), access, fc.boolean(), cuts)
    .map(([{ permissionType, resource }, result, only, exact, stars]) => ({
      pattern: wildcardPattern({ permissionType, resourcePrefix: resource }, result === 'Allowed', stars),
      result,
      access: only,
      exact,
    }));
  let matches = 0;
  const property = fc.property(
    fc.array(rule, { minLength: 30, maxLength: 60 }),
    typed,
    access,
    fc.boolean(),
    (rules, attempt, only, searches) => {
      const index = new PrefixIndex(rules);
      for (const effect of effectsOf(
        { ...attempt, access: only, search: searches ? { hidden: true } : undefined },
        PLACE,
      )) {
        const matching = (candidates) =>
          candidates.filter((each) => match(each, effect) !== 'no').map((each) => rules.indexOf(each));
        assert.deepEqual(matching(index.candidates(effect)), matching(rules));
        matches += matching(rules).length;
      }
    },
  );
  fc.assert(property, { seed: SEED, numRuns: 400 });
  assert.ok(matches > 200, 'the generated rules do match');
});

const HARMLESS = fc.constantFrom(
  'ls',
  'echo hi',
  'cd src',
  'true',
  'git status',
  'X=1',
  'cat a | head -1',
  "echo 'it''s'",
  'exit 0',
);

/** Ways to put a line inside a larger one so that it may still run. */
const PLACES = [
  ...['; ', ' && ', ' || ', ' | ', ' & ', '\n'].flatMap((between) => [
    (line, other) => `${other}${between}{ ${line}\n}`,
    (line, other) => `{ ${line}\n}${between}${other}`,
  ]),
  (line) => `( ${line}\n)`,
  (line) => `echo "$( ${line}\n)"`,
  (line) => `X=$( ${line}\n) ls`,
  (line) => `cat <( ${line}\n)`,
  (line) => `echo "\${X:-$( ${line}\n)}"`,
  (line) => `echo $(( $( ${line}\n) + 1 ))`,
  (line) => `[[ -n $( ${line}\n) ]]`,
  (line) => `cat <<END${line.length}\n$( ${line}\n)\nEND${line.length}`,
  (line, other) => `if ${other}; then ${other}; else ${line}\nfi`,
  (line, other) => `while ${line}\ndo ${other}; done`,
  (line) => `for i in 1 2; do ${line}\ndone`,
  (line) => `case x in y) ;; *) ${line}\n;; esac`,
  (line) => `bash -c ${quoteWord(line)}`,
  (line) => `eval ${quoteWord(line)}`,
  (line) => `timeout 5 env CI=1 sh -ec ${quoteWord(line)}`,
  (line) => `ls | xargs -n 1 sh -c ${quoteWord(line)}`,
  (line) => `find . -exec sh -c ${quoteWord(line)} \\;`,
];

test('a denied command is denied wherever it is put in a line', async (t) => {
  const gate = await startGate(t);
  await gate.addProject();
  await gate.addRule('CommandLine', 'touch', 'Denied');
  const agent = await gate.addAgent();
  const nesting = fc.array(fc.tuple(fc.constantFrom(...PLACES), HARMLESS), { maxLength: 4 });
  const spelling = fc.constantFrom(
    'touch a',
    '\\touch a',
    '/usr/bin/touch a',
    '"to"uch a',
    'command touch a',
    'nice touch a >/dev/null',
  );
  const property = fc.asyncProperty(spelling, nesting, async (denied, layers) => {
    const line = layers.reduce((inner, [place, other]) => place(inner, other), denied);
    assert.partialDeepStrictEqual(await agent.evaluate(command(line)), { result: 'Denied', reason: 'rule' });
  });
  await fc.assert(property, { seed: SEED, numRuns: 400 });
});
