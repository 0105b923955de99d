import assert from 'node:assert/strict';
import { readFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import * as fc from 'fast-check';
import { SHOP, command } from '../../support/gate.ts';
import { exportedLog } from '../support.ts';
import { fuzzTarget } from './target.ts';

const seed = Number(process.env.FUZZ_SEED ?? 1);
/** A leak is any stretch of a secret this long, in either case. No ordinary text holds one of these letters' stretches. */
const STRETCH = 8;
const letters = fc.string({ unit: fc.constantFrom(...'GHJKQVWXZghjkqvwxz'), minLength: 12, maxLength: 12 });

/** Two halves, with what makes a shell quote or split them between. */
const secrets = fc.tuple(
  letters,
  fc.constantFrom('', '', '/', '+', '=', '.', ' ', "'", '"', '$', '&', ';', '\\', '@'),
  letters,
);

const single = (text) => `'${text.replaceAll("'", `'\\''`)}'`;
const double = (text) => `"${text.replace(/["$\\`]/g, '\\$&')}"`;
const escaped = (text) => text.replace(/[^\w/+=.@-]/g, '\\$&');
const QUOTINGS = [single, double, escaped, (text) => double(text.slice(0, 10)) + single(text.slice(10))];

/** `§` is the secret as one shell word, and `¶` as part of a URL. */
const USES = [
  'deploy --password §',
  'deploy --api-key=§ --force',
  'API_TOKEN=§ deploy',
  'env DB_PASSWORD=§ timeout 5 deploy',
  'export SECRET=§; deploy $SECRET',
  'TOKEN=§; deploy "x${TOKEN}y" $TOKEN',
  'TOKEN=§; B=$TOKEN; touch "/srv/$B/a" > /srv/$B',
  'TOKEN=§; cd "/srv/$TOKEN" && deploy',
  'TOKEN=§; curl "https://api.example.com/$TOKEN/a"; curl "https://$TOKEN.example.com"',
  'TOKEN=§; for A in $TOKEN; do deploy "$A"; done',
  'TOKEN=§; deploy "$(echo $TOKEN)"',
  'T=§; deploy --token "$T"',
  'curl -u dev:§ https://api.example.com',
  'curl -H "Authorization: Bearer ¶" https://api.example.com',
  'curl "https://api.example.com/a?access_token=¶"',
  'git clone https://dev:¶@git.example.com/shop.git',
  'curl -d \'{"password":"¶"}\' https://api.example.com',
  'mysql -p§ shop',
  "cat > /srv/notes.txt <<'EOF'\n¶\nEOF\n",
];
const FRAMES = [
  (line) => line,
  (line) => `ls && ${line}`,
  (line) => `bash -c ${single(line)}`,
  (line) => `sh -c ${double(line)}`,
  (line) => `eval ${single(line)}`,
  (line) => `echo "$(${line})"`,
  (line) => `${line} (`,
  // An explanation quotes only the start of a command, and so may cut a secret from its end or its label.
  ...[110, 125, 140].map((length) => (line) => line.replace(/\b(deploy|curl|clone)\b/, `$1 -${'v'.repeat(length)}`)),
];

const plantings = fc
  .tuple(secrets, ...[USES, QUOTINGS, FRAMES].map((choices) => fc.constantFrom(...choices)))
  .map(([parts, use, quote, frame]) => {
    const secret = parts.join('');
    const inUrl = encodeURIComponent(secret).replaceAll("'", '%27');
    return { parts, line: frame(use.replace('§', () => quote(secret)).replace('¶', inUrl)) };
  });

function leaksIn(text, planted) {
  const seen = new Set(text.toLowerCase().match(new RegExp(`[ghjkqvwxz]{${STRETCH},}`, 'g')));
  const stretches = (half) =>
    Array.from({ length: half.length - STRETCH + 1 }, (_, at) => half.slice(at, at + STRETCH));
  return planted
    .filter(({ parts: [first, , second] }) =>
      [first, second]
        .flatMap(stretches)
        .some((stretch) => [...seen].some((run) => run.includes(stretch.toLowerCase()))),
    )
    .map(({ line }) => line);
}

test('no planted secret reaches the data folder, an export or the output', async (t) => {
  const { gate, check, hook, output } = await fuzzTarget(t);
  const planted = await fc.sample(plantings, { seed, numRuns: 600 });
  const curator = await gate.addAgent();
  for (const [index, { line }] of planted.entries()) {
    if (index % 3 === 0) await check('CommandLine', line);
    else if (index % 9 !== 1)
      await hook('claude-code', { cwd: SHOP, tool_name: 'Bash', tool_input: { command: line } });
    else if ((await curator.evaluate(command(line))).result === 'AskUser') {
      const pending = curator.check(command(line));
      await gate.answer((await gate.waiting())[0], { result: 'Allowed', remember: index % 2 ? 'always' : '1h' });
      await pending;
    }
  }

  const places = { jsonl: await exportedLog(gate, 'jsonl'), csv: await exportedLog(gate, 'csv') };
  assert.ok(places.jsonl.split('[redacted]').length > planted.length / 2);
  places.rules = JSON.stringify(await gate.board('GET', '/api/rules/export'));
  await gate.stop('SIGKILL');
  places.output = output();
  const folder = gate.env.ASSENT_HOME;
  for (const name of readdirSync(folder).filter((each) => each.startsWith('assent.db')))
    places[name] = readFileSync(join(folder, name), 'latin1');
  for (const [place, text] of Object.entries(places)) assert.deepEqual(leaksIn(text, planted), [], place);
});
