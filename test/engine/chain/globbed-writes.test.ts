import { symlinkSync } from 'node:fs';
import { test } from 'node:test';
import { scratchFolder, startGate } from '../../support/gate.ts';
import { assertAll, lines } from '../../support/verdicts.ts';

for (const machine of [undefined, { home: '/home/dev' }]) {
  const where = machine ? 'on another machine' : 'before it exists';
  test(`a wildcard cannot write in a control folder ${where}`, async (t) => {
    const gate = await startGate(t);
    await gate.addProject({ isRemote: Boolean(machine) });
    const agent = await gate.addAgent({ machine });
    await assertAll(
      agent,
      'AskUser',
      lines(`
        mkdir .claude && cp settings.json .cla*/
        mkdir .codex && cp config.toml .cod*/
        mkdir .gemini && cp settings.json .gem?ni/
        mkdir .husky && cp pre-commit .hus[k]y/
        mkdir -p pkg/.opencode && cp package.json */.openc*/
        sed -i s/a/b/ .cod*/config.toml
        sed -i s/a/b/ .*/settings.json
        sed -i s/a/b/ */.codex/*.toml
        sed -i s/a/b/ .gith*/workflows/ci.yml
        sed -i s/a/b/ .gitl*
        touch node_modules/.b*/tsc`),
    );
    await assertAll(agent, machine ? 'AskUser' : 'Allowed', ['touch openc*', 'touch *.json']);
    await assertAll(
      agent,
      'Allowed',
      lines(`
        touch *.md
        touch etc/* library/*/index.ts
        touch src/*.ts
        touch */index.ts
        touch .eslintrc*
        touch .claude/worktrees/a/src/*.ts
        ls .cod*`),
    );
  });
}

test('a folder that a command writes into is judged the same when a wildcard names it', async (t) => {
  const cwd = scratchFolder({ '.git/hooks/a.sample': '', 'vault/a': '', 'src/pre-commit': '', 'docs/a.md': '' });
  symlinkSync('vault', `${cwd}/shortcut`);
  const gate = await startGate(t);
  await gate.addProject({ root: cwd });
  await gate.addRule('FileAccess', `${cwd}/vault`, 'Denied', { coversCurators: true });
  const agent = await gate.addAgent();
  const copiesTo = (folder) =>
    lines(`
      cp src/pre-commit ${folder}
      cp src/pre-commit ${folder}/
      cp -t ${folder} src/pre-commit
      cp -r src ${folder}/
      mv src/pre-commit ${folder}/
      for d in ${folder}; do cp src/pre-commit $d/; done`);
  await assertAll(agent, 'Denied', ['vau*', 'shortc?t'].flatMap(copiesTo), { cwd });
  await assertAll(agent, 'AskUser', [...copiesTo('.gi*/hooks'), 'wget -P .gi*/hooks https://github.com/a'], { cwd });
  await assertAll(agent, 'Allowed', copiesTo('do*'), { cwd });
});

test('a copy of many files into many folders is asked about as a whole', async (t) => {
  const names = Array.from({ length: 60 }, (_, at) => [`src/${at}.ts`, `packages/${at}/index.ts`]).flat();
  const cwd = scratchFolder(Object.fromEntries(names.map((name) => [name, ''])));
  const gate = await startGate(t);
  await gate.addProject({ root: cwd });
  const agent = await gate.addAgent();
  const inEach = (sources) => `for d in packages/*/; do cp -r ${sources} $d; done`;
  const few = [inEach('src/1.ts src/2.ts'), 'cp src/*.ts packages/1*0/', 'for f in src/*.ts; do cp $f $f; done'];
  await assertAll(agent, 'Allowed', few, { cwd });
  await assertAll(agent, 'AskUser', ['src/*.ts', 'src/.', names.join(' ')].map(inEach), { cwd });
});
