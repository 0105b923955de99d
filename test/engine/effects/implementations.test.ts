import { test } from 'node:test';
import { onDisk } from '../../support/disk.ts';
import { lines } from '../../support/verdicts.ts';

test('grep is judged as ugrep, which reads a named folder and takes a number for a depth', async (t) => {
  const { expect } = await onDisk(t, { 'shop/certs/server.key': '', 'shop/lib/deep/server.key': '' });
  await expect(
    'AskUser',
    lines(`
    grep made certs
    grep made cert*
    grep made $(find . -name certs)
    grep -2 made lib
    ls | grep -3 made
    grep -r --include='^*.ts' made certs
    grep --from=list.txt made
    grep -rS made src
    grep "$(cat src/a.ts)" made
  `),
  );
  await expect('Allowed', [
    'grep made src',
    'grep made lib',
    'grep -l made certs',
    'grep -n -C 2 made src/*.ts',
    'find . -name "*.ts" | xargs grep made',
  ]);
});

test('a line is judged as BSD tools would read it too', async (t) => {
  const { expect } = await onDisk(t, { 'shop/.env': '', 'shop/docs/a.md': '' }, { 'docs/key': '../../.ssh/id_rsa' });
  await expect(
    'AskUser',
    lines(`
    head src/a.ts -n .env
    tail src/a.ts -c ../blog/post.md
    cut -c 1- src/a.ts -d .env
    touch a -r ../blog/new.md
    mkdir a -m ../blog/new
    sed -n p src/a.ts -e .env
    sed -i p 'sXaXbXw.git/hooks/pre-commit' src/a.ts
    sed -i c p .envr
    sed -i cs/../../blog/a p do
    git ls-files -X.env
    cp -r docs /tmp/docs
  `),
  );
  await expect('Allowed', [
    'head src/a.ts -n 5',
    'rm src/a.ts -f',
    'cp -R docs /tmp/docs',
    'sed -i s/a/b/ readme.md src/a.ts',
  ]);
});

test('printing a version asks where the tool first loads code of the project', async (t) => {
  const plain = await onDisk(t, { 'shop/pnpm-workspace.yaml': 'packages: [a]\n' });
  await plain.expect('Allowed', [
    'pnpm --version',
    'pnpm ls',
    'yarn --version',
    'node --version',
    'tsc --version',
    'git --help',
  ]);
  await plain.expect('AskUser', [
    ...['mocha', 'pytest', 'ts-node', 'gradle', 'bazel', 'bundle', 'webpack'].map((tool) => `${tool} --version`),
    'next --help',
    'make --help',
    'echo "pnpmfile: a.js" >> pnpm-workspace.yaml; pnpm --version',
  ]);
  const hooked = await onDisk(t, {
    'shop/pnpm-workspace.yaml': 'pnpmfile: a.js\n',
    'shop/.yarnrc.yml': 'yarnPath: a.js\n',
  });
  await hooked.expect('AskUser', ['pnpm --version', 'cd src && pnpm ls', 'yarn --version', 'yarn why a']);
});

test('the level "run" allows only build, test and lint tasks, and judges what they write and upload', async (t) => {
  const { expect } = await onDisk(t, {}, { out: '../blog' }, { level: 'run' });
  await expect(
    'Allowed',
    lines(`
    turbo run build test --filter=web
    npx biome check --write src
    pytest -k total --cov=src --cov-report=xml:reports/a.xml tests/a.py::test_total
    go test -race -coverprofile=/tmp/a.out -run /Total ./...
    cargo build --release
    npx jest -t /total/ --reporters=default
    npx playwright test --base-url=http://localhost:3000
    gcc -I/usr/include -o a a.c
    cd src && npm test -- ../src/a.ts
    tox -e py312
  `),
  );
  await expect(
    'AskUser',
    lines(`
    turbo run build deploy
    npx turbo build deploy
    nx run-many -t build,deploy
    npm run build:ship
    mise test ::: deploy
    tox exec -- rm -rf ../blog
    biome format --write ../blog
    npx stylelint --fix ../blog/a.css
    rubocop -A out
    cargo fmt -- ../blog/a.rs
    gcc -Wl,-Map=../blog/post.md a.c
    mvn test -Dsurefire.reportsDirectory=../blog
    jest --coverage --log-file .github/workflows/a.yml
    npm test -- $(cat src/a.ts)
    pytest --pastebin=all
    gradle build --scan
    playwright test --upload-results
    bazel test --remote_cache=grpc://example.net //...
    mypy --install-types
  `),
  );
});

test('a new environment file may be made from its sample', async (t) => {
  const { expect } = await onDisk(t, { 'shop/.env': 'A=1', 'shop/.env.example': 'A=' });
  await expect('Allowed', ['cp .env.example .env.local', 'cp -n .env.example .env.test.local']);
  await expect('AskUser', [
    'cp .env.example .env',
    'cp .env .env.local',
    'cp src/a.ts .env.local',
    'cp .env.example .envrc',
    'cp .env.example ../blog/.env',
    'echo A=1 > .env.example; cp .env.example .env.local',
  ]);
});
