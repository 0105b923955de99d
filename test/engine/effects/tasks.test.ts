import { test } from 'node:test';
import { startGate } from '../../support/gate.ts';
import { assertAll, lines } from '../../support/verdicts.ts';

const ALLOWED = lines(`
  npm run -w web --if-present test
  pnpm run --filter web test -- cart
  prettier --check .github/workflows/ci.yml
  yamllint -s .github/workflows/ci.yml
  deno fmt --check .vscode/tasks.json
  mvn -B test -Dtest=TokenTest
  gradle test -Pci
  bun run --parallel build test
  bazel test @shop//a
  gcc -Wl,-rpath,@loader_path a.c
  turbo build --cache=local:rw,remote:r
  gcc -MF build/a.d -I/usr/include a.c
  jest --reporters default --maxWorkers=2 src/a.test.ts
  bazel test --noremote_upload_local_results //...
`);

const ASKED = lines(String.raw`
  npm run --cwd deploy test
  pnpm run --resume-from test deploy
  yarn -F deploy test
  bun run --env-file test deploy
  deno task --config test deploy
  mise run --env test deploy
  nx run-many -t build --t=deploy
  dotnet build -p:PostBuildEvent=id
  go build -gcflags=-cpuprofile=../blog/a
  mvn test -Dmaven.repo.local=../blog
  gcc -MF../blog/a a.c
  gcc -MF .github/workflows/a.yml a.c
  esbuild a.js --made-up=.vscode/tasks.json
  stylelint --fix a.css .github/workflows/a.yml
  deno fmt .vscode/tasks.json
  pytest -o 'addopts=--junitxml ../blog/a'
  pytest '--junitxml=$HOME/a'
  pytest --tx ssh=example.net -d
  bazel test --remote_cache=example.net:9092 //...
  jest --coveralls-token=a
  bun run --parallel build deploy
  bun --sequential build deploy
  bun run -r test deploy
  bun -e 1 test
  bun run --eval=1 test
  pnpm --config.script-shell=./a test
  pnpm --env-file=a test
  yarn --https-proxy=example.net test
  dotnet build @a.rsp
  dotnet build --target Pack
  dotnet build -p:A=1,PostBuildEvent=id
  dotnet build '-p:OutDir=..\blog'
  dotnet build -getProperty:NPM_TOKEN
  pytest @a.txt
  tsc @a.txt
  rustc @a.txt
  gradle build -Dscan
  mvn test -Ddevelocity.scan.uploadInBackground=false
  turbo build --cache=remote:rw
  xcodebuild build -allowProvisioningUpdates
`);

test('at the level run, a task is allowed only while its words name no other task, control file or service', async (t) => {
  const gate = await startGate(t);
  await gate.addProject({ level: 'run' });
  const agent = await gate.addAgent();
  await assertAll(agent, 'Allowed', ALLOWED);
  await assertAll(agent, 'AskUser', ASKED);
});
