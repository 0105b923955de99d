import assert from 'node:assert/strict';
import { test } from 'node:test';
import { effectsOf } from '../../../src/main/effects/analyze.ts';
import { PLACE } from '../../support/effects.ts';

const FACTS = {
  needsOutside: 'outside',
  runsProjectCode: 'code',
  sends: 'sends',
  downloads: 'downloads',
  writes: 'writes',
};

function reachOfLine(resource) {
  const effects = effectsOf({ permissionType: 'CommandLine', resource }, PLACE);
  return Object.entries(FACTS)
    .flatMap(([fact, name]) => (effects.some((effect) => effect[fact]) ? name : []))
    .join(' ');
}

const EXPECTED = {
  '': [
    'cat a',
    'cd src',
    'git status',
    'rm a',
    'timeout 5 ls',
    'sh -c ls',
    'curl example.com',
    'node --version',
    'ls --made-up',
  ],
  code: [
    'node a.js',
    'python -c 1',
    'some-tool',
    './ls',
    './git push.md',
    'git some-alias',
    'next dev',
    '$X',
    'f() { ls; }',
    'PATH=. ls',
    'export PATH=.',
    'rg --pre ./x y',
  ],
  writes: ['git commit -m x', 'git add .', 'git reset --hard', 'git clone ../blog /tmp/b'],
  'code writes': ['npm test', 'make test', 'go build ./...', 'cargo test'],
  'code downloads writes': [
    'npm install',
    'npm ci',
    'yarn',
    'go mod download',
    'pip install x',
    'npx some-package',
    'cargo fetch',
  ],
  'outside code downloads writes': ['npm i -g x', 'cargo install x', 'go install x@latest', 'pipx install x'],
  outside: ['ps aux', 'lsof -i :3000', 'kill 1', 'pgrep x', 'docker ps', 'sudo ls', 'open .'],
  'outside sends': ['git push', 'git push -f origin main', 'ssh example.com ls'],
  'outside code sends': ['npm publish', 'cargo publish', 'twine upload dist/a'],
  'outside downloads': ['gh pr list'],
  'outside downloads writes': ['git fetch', 'git pull', 'git clone https://example.com/a.git'],
  'outside sends downloads': ['gh pr create', 'kubectl delete pod a'],
};

for (const [expected, lines] of Object.entries(EXPECTED)) {
  test(`commands that reach: ${expected || 'nothing'}`, () => {
    assert.deepEqual(
      lines.map((line) => [line, reachOfLine(line)]),
      lines.map((line) => [line, expected]),
    );
  });
}
