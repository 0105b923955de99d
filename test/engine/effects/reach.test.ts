import assert from 'node:assert/strict';
import { test } from 'node:test';
import { effectsOf } from '../../../src/main/effects/analyze.ts';
import { localMachine } from '../../../src/main/effects/machine.ts';
import { movedByVariables, withRelocations } from '../../../src/main/effects/relocations.ts';
import { scratchFolder } from '../../support/gate.ts';
import { PLACE } from '../../support/effects.ts';

const FACTS = {
  needsOutside: 'outside',
  runsProjectCode: 'code',
  sends: 'sends',
  downloads: 'downloads',
  writes: 'writes',
};

function reachOfLine(resource, place = PLACE) {
  const effects = effectsOf({ permissionType: 'CommandLine', resource }, place);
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
  writes: ['git stash push', 'git gc', 'git commit -m x', 'git add .', 'git reset --hard', 'git clone ../blog /tmp/b'],
  'code writes': ['npm test', 'make test', 'go build ./...', 'cargo test'],
  'code sends': [
    'mvn deploy',
    './gradlew publishToSonatype',
    'npm run deploy',
    'hg push',
    'mix hex.publish',
    'git subtree push',
  ],
  'code downloads writes': [
    'pod install',
    'dotnet restore',
    'composer require a/b',
    'bundle',
    'npm install',
    'npm ci',
    'npm isntall a',
    'npm cit',
    'npm upd',
    'uv python install',
    'dotnet tool install a',
    'yarn',
    'go mod download',
    'pip install x',
    'npx some-package',
    'cargo fetch',
  ],
  'outside code downloads writes': ['npm i -g x', 'cargo install x', 'go install x@latest', 'pipx install x'],
  outside: ['ps aux', 'lsof -i :3000', 'kill 1', 'pgrep x', 'docker ps', 'sudo ls', 'open .', 'git worktree prune'],
  'outside sends': [
    'gem push a.gem',
    'docker manifest push a',
    'git push',
    'git push -f origin main',
    'ssh example.com ls',
  ],
  'outside code sends': ['npm publish', 'npm pub', 'npm star a', 'cargo publish', 'twine upload dist/a'],
  'outside downloads': ['gh pr list', 'brew search a', 'gem search a'],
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

test('a git command that triggers a hook runs project code', () => {
  const home = scratchFolder({
    'shop/.git/hooks/pre-push.sample': '',
    'shop/.git/config': '[core]\nhooksPath = .husky\n',
    'shop/.husky/pre-commit': 'npm test',
    'settings/git/config': '[core]\nhooksPath = ~/hooks\n',
    'hooks/pre-push': 'npm test',
  });
  const placeWith = (moved) => ({
    machine: withRelocations(localMachine(home), () => moved),
    cwd: `${home}/shop`,
    isScratch: () => false,
  });
  const place = placeWith([]);
  assert.equal(reachOfLine('git commit -m x', place), 'code writes');
  assert.equal(reachOfLine('git push', place), 'outside sends');
  const moved = movedByVariables({ XDG_CONFIG_HOME: `${home}/settings` }, home);
  assert.equal(reachOfLine('git push', placeWith(moved)), 'outside code sends');
});

test('git runs project code in a repository that confined code could have made', () => {
  const home = scratchFolder({
    'shop/.git/modules/lib/HEAD': '',
    'shop/lib/.git': 'gitdir: ../.git/modules/lib',
    'shop/nested/.git/HEAD': '',
    'shop/bare/HEAD': '',
    'shop/src/a.ts': '',
  });
  const cwd = `${home}/shop`;
  const place = { machine: localMachine(home), cwd, projectRoot: () => cwd, isScratch: () => false };
  const reach = ['.', 'src', 'lib', 'nested', 'bare'].map((folder) => reachOfLine(`git -C ${folder} status`, place));
  assert.deepEqual(reach, ['', '', '', 'code', 'code']);
});
