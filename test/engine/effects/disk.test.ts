import { join } from 'node:path';
import { test } from 'node:test';
import { onDisk } from '../../support/disk.ts';
import { file } from '../../support/gate.ts';
import { lines } from '../../support/verdicts.ts';

test('a link is judged by where it leads', async (t) => {
  const { gate, expect } = await onDisk(
    t,
    {},
    { 'notes.txt': '../.ssh/id_rsa', out: '../blog/deep', new: '../blog/new.md', lib: 'src', loop: 'loop' },
  );
  await expect('Allowed', ['cat lib/a.ts', 'cat loop']);
  await expect('AskUser', [
    'cat notes.txt',
    'cat *.txt',
    'echo > out/y',
    'echo > new',
    'echo > out/../post.md',
    'cd out && cd .. && touch a',
    'grep -R x .',
    file('new', 'write'),
  ]);
  await gate.addRule('FileAccess', '~/blog', 'Denied');
  await expect('Denied', ['cat out/x', 'cd out && cat x']);
});

test('a search asks only when it would come to a secret file that is there', async (t) => {
  const { expect } = await onDisk(t, {
    'shop/.env': '',
    'shop/.gitignore': '.env\n',
    'shop/node_modules/p/test.pem': '',
  });
  await expect(
    'Allowed',
    lines(`
    rg KEY
    rg --hidden KEY
    git grep KEY
    grep -r KEY src
    grep -rl KEY .
    grep -rc KEY .
    grep -r --include='*.ts' KEY .
    find . -name '*.ts' | xargs cat
    find . -type f | xargs wc -l
    cat *
  `),
  );
  await expect(
    'AskUser',
    lines(`
    grep -r KEY .
    grep -rn KEY
    rg -uu KEY
    rg -g .env KEY
    rm .gitignore; rg --hidden KEY
    grep -rl KEY . | xargs cat
    find . -type f -exec cat {} +
    find . ! -name '*.ts' | xargs cat
    find . ! -path -name -type f -exec cat {} +
    cat .*
    cp -r . /tmp/copy
    diff -r . /tmp/empty
  `),
  );
});

test('a secret that is neither hidden nor ignored stops ripgrep too', async (t) => {
  const { expect } = await onDisk(t, { 'shop/certs/server.key': '' });
  await expect('AskUser', ['rg PRIVATE', 'cat certs/*', 'cat */*', 'git grep PRIVATE']);
  await expect('Allowed', ['rg PRIVATE src', 'rg -g "*.{ts,js}" PRIVATE', 'ls certs']);
});

test('a secret is not lost from sight by excluding a folder of its name, or by renaming its folder', async (t) => {
  const { expect } = await onDisk(t, { 'shop/app/.netrc': '', 'shop/secrets/db.txt': '' });
  await expect('AskUser', ['grep -r --exclude-dir=.netrc x app', 'mv secrets plain', 'mv app b && grep -r x b']);
  await expect('Allowed', ['grep -r --exclude-dir=app --exclude-dir=secrets x .', 'mv src lib']);
});

test("copying a folder's contents is judged by the settings that are among them", async (t) => {
  const { expect } = await onDisk(t, { 'shop/template/.mcp.json': '' });
  await expect('AskUser', ['cp -r template/. .', 'cp -rT template .']);
  await expect('Allowed', ['cp -r src/. .']);
});

test('a denied folder stops what would reach into it', async (t) => {
  const { gate, home, expect } = await onDisk(t, { 'shop/private/plan.txt': '' });
  await gate.addRule('FileAccess', join(home, 'shop/private'), 'Denied');
  await expect('Allowed', ['grep -r x src', 'grep -r --exclude-dir=private x .', 'find . -name x', 'cat src/*']);
  await expect('AskUser', ['rg x', 'cat */plan.txt']);
  await expect('Denied', [
    'rm -rf .',
    'sed -i s/a/b/ */plan.txt',
    'git show HEAD:private/plan.txt',
    'some-tool --in=private/plan.txt',
    'cat PRIVATE/plan.txt',
  ]);
});

test('a file named like a flag keeps a glob from counting as read-only', async (t) => {
  const { expect } = await onDisk(t, { 'shop/--pre=tool': '' });
  await expect('AskUser', ['rg x *']);
  await expect('Allowed', ['rg x ./src/*']);
});

test('a line that moves links, or the folder that it then enters, is not trusted with the disk as it was', async (t) => {
  const { expect } = await onDisk(t, { 'shop/docs/a.md': '' }, { 'docs/out': '../../blog' });
  await expect('Allowed', ['mv src lib && touch lib/b.ts', 'mv docs manual', 'cd src; cat ../docs/a.md']);
  await expect('AskUser', [
    'mv docs manual && echo x > manual/out/post.md',
    'cp -a docs manual && cat manual/out/post.md',
    'mv src lib; cd src; touch ../post.md',
    'diff -r docs src',
  ]);
});

test('listed paths are not trusted as arguments where a name would split into something else', async (t) => {
  const { expect } = await onDisk(t, { 'shop/docs/a --output=x': '' });
  await expect('AskUser', ['find docs | xargs git log', 'git ls-files | xargs cat', 'rg x $(find docs -type f)']);
  await expect('Allowed', ['find src -type f | xargs cat', 'cat docs/*']);
});
