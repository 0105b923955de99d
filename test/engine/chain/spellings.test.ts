import { test } from 'node:test';
import { file, network, SHOP, startGate } from '../../support/gate.ts';
import { assertAll } from '../../support/verdicts.ts';

/** Checks each case under its own rules and no packs. A rule is `+prefix` to allow or `-prefix` to deny. */
async function check(t, cases) {
  const gate = await startGate(t);
  await gate.board('PUT', '/api/policy', { packs: [] });
  for (const [rules, { cwd = SHOP, ...expected }] of cases) {
    const agent = await gate.addAgent();
    for (const rule of rules) {
      const prefix = rule.slice(1);
      const type = /^([/~]|C:)/.test(prefix)
        ? 'FileAccess'
        : /^\S*example\./.test(prefix)
          ? 'NetworkAccess'
          : 'CommandLine';
      await gate.addRule(type, prefix, rule[0] === '+' ? 'Allowed' : 'Denied', {
        beingId: agent.id,
        coversCurators: true,
      });
    }
    for (const [result, requests] of Object.entries(expected)) await assertAll(agent, result, requests, { cwd });
  }
}

test('a deny holds under other spellings', (t) =>
  check(t, [
    [['-cargo publish', '+cargo'], { Denied: ['cargo +nightly publish'], Allowed: ['cargo +nightly test'] }],
    [['-npm publish', '+npm'], { Denied: ['npm --tag test publish', 'npm.cmd publish', 'npm -w a publish'] }],
    [
      ['-npm install', '+npm'],
      { Denied: ['npm add x', 'npm i x'], Allowed: ['npm --loglevel=warn run build', 'npm --no-color run test'] },
    ],
    [['-source'], { Denied: ['. a.sh', 'source a.sh'] }],
    [['-. a.sh'], { Denied: ['source a.sh'] }],
    [
      ['-pnpm publish', '+pnpm'],
      { Denied: ['pn publish', 'pnpm recursive publish', 'pnpm m publish', 'pnpm pm publish', 'pnpm with 10 publish'] },
    ],
    [['-pnpm remove', '+pnpm'], { Denied: ['pnpm un a', 'pnpm --reporter silent uni a'] }],
    [['-pip install'], { Denied: ['pip3 install x', 'python3.12 -m pip install x'] }],
    [['-curl -X POST'], { Denied: ['curl -XPOST example.com', 'curl --request=POST example.com'] }],
    [
      ['-git push origin main', '+git'],
      {
        Denied: ['git push origin HEAD:main', 'git push origin a:refs/heads/main'],
        Allowed: ['git push origin topic'],
      },
    ],
    [
      ['-git push'],
      {
        Denied: [
          'git --attr-source status push',
          'git -C .. push',
          'git "pu"sh',
          'X=push; git $X',
          'nice -n 1 git push',
          'bash -ec "git push"',
          'coproc git push',
          'time git push',
          '! git push',
        ],
      },
    ],
    [['-rm -rf', '+rm'], { Denied: ['rm -fR a', 'rm --force --recursive a', 'rm a -vrf', 'find . -exec rm -rf {} +'] }],
    [
      ['-~/shop/private', '+cat', '+git', '+sed', '+head', '+cp'],
      {
        Denied: [
          'cd private && cat plan.txt',
          'cat priv*/../private/a private/a',
          'head -1 "$PWD/private/a"',
          'sed "r private/a" b',
          'cp private/a /tmp',
          'git -C private log',
          'cat private/*',
          'cat $(ls private/a)',
        ],
      },
    ],
    [
      ['-example.net', '+curl', '+wget', '+git'],
      {
        Denied: [
          'curl example.net',
          'curl --url HTTP://EXAMPLE.NET.',
          'curl https://a@example.net',
          'wget -qO- x.example.net',
          'git clone git@example.net:a/b',
        ],
      },
    ],
  ]));

test('an allow holds through what needs no permission', (t) =>
  check(t, [
    [
      ['+npm test'],
      {
        Allowed: [
          'time npm test',
          'nohup npm test &',
          'command npm test',
          'DEBUG=app:* npm test',
          'export CI=true && npm test',
          'npm \\\n  test',
          '"npm" \'test\'',
          'npm test &>/dev/null',
          'npm test || true',
          'if npm test; then :; fi',
          'for i in {1..3}; do npm test; done',
          'npm test -- "$NAME"',
          'sh -c "npm test"',
          'npm test </dev/null',
          'set -e; npm test',
          'npm test 2>&-',
          '{ npm test; } 2>&1',
        ],
        AskUser: ['npm tests', 'PATH=. npm test', 'NODE_OPTIONS="-r ./x" npm test', './npm test', 'npm test >| out'],
      },
    ],
    [
      ['+git commit'],
      {
        Allowed: [
          'git commit -m "Costs \\$5: it\'s [ok]"',
          'git commit -F - <<E\nFix $USER\nE',
          'git commit -m "$USER: fix"',
          'git commit -m "See $~a"',
        ],
      },
    ],
    [
      ['+grep', '+cat'],
      { Allowed: ['grep -r x ../blog', 'cat /etc/hosts', 'grep "a$" b', 'cat <<< hi'], AskUser: ['cat .env'] },
    ],
  ]));

test('a rule may be written with a wrapper, or with a wildcard that says what a prefix says', (t) =>
  check(t, [
    [
      ['+timeout 90 npm test', '+env CI=1 make', '+time go build', '+git --no-pager log'],
      { Allowed: ['timeout 5 npm test', 'make', 'go build', 'git --no-pager log'] },
    ],
    [['+time', '+xargs wc', '+git ls-files'], { Allowed: ['git ls-files | xargs wc -l'], AskUser: ['time make'] }],
    [['-xargs rm', '+rm', '+/'], { Denied: ['xargs -n1 rm'], Allowed: ['rm a'] }],
    [['+git -C ~/blog push'], { Allowed: ['git -C ../blog push', 'cd ../blog && git push'], AskUser: ['git push'] }],
    [['-git -C ~/blog push', '-rm -rf *', '-npm run deploy:*'], { Denied: ['git push', 'rm -rf *', 'npm run deploy'] }],
    [
      ['+~/blog/**', '+https://*.example.com/*'],
      { Allowed: [file('~/blog/a/b', 'write'), network('https://a.example.com/b')] },
    ],
  ]));

test('Windows paths are known under their other spellings', (t) =>
  check(t, [
    [
      ['-C:\\code\\shop\\private', '+C:\\code\\shop', '+cat'],
      {
        cwd: 'C:\\code\\shop',
        Allowed: [file('src\\a.ts', 'write'), file('C:src\\a.ts', 'write')],
        Denied: [
          file('PRIVATE.\\a', 'read'),
          file('C:private\\a', 'read'),
          file('\\\\?\\C:\\code\\shop\\private', 'read'),
          'cat /c/code/shop/private/a',
          'cat /cygdrive/c/code/shop/private/a',
          "cat 'private\\a'",
        ],
        AskUser: [
          file('D:a', 'write'),
          file('\\a', 'write'),
          file('.env::$DATA', 'read'),
          file('ENV~1', 'read'),
          file('GIT~1\\config', 'write'),
        ],
      },
    ],
  ]));
