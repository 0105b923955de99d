// Small real projects that depend on the `greeting` package of test/support/registry.ts, and the home that names it.
import { execFileSync } from 'node:child_process';
import { dirname, join } from 'node:path';
import { ROOT } from './gate.ts';

const PNPM = join(ROOT, `test/agents/tools/node_modules/@pnpm/exe.linux-${process.arch}`);

/** This Node and its npm, the pinned pnpm, and the system's Python and Cargo. */
export const TOOLS_PATH = [dirname(process.execPath), PNPM, '/usr/bin', '/bin', findNpmFolder()].join(':');

function findNpmFolder() {
  return dirname(execFileSync('sh', ['-c', 'command -v npm'], { encoding: 'utf8' }));
}

export const homeFiles = (registry) => ({
  '.gitconfig': '[user]\nname = Test\nemail = test@example.com\n',
  '.npmrc': `registry=${registry}/npm/\naudit=false\nfund=false\nupdate-notifier=false\n`,
  '.config/pip/pip.conf': `[global]\nindex-url = ${registry}/pypi/\ntrusted-host = ${new URL(registry).hostname}\ndisable-pip-version-check = true\n`,
  '.cargo/config.toml': `[source.crates-io]\nreplace-with = "own"\n[source.own]\nregistry = "${registry}/index"\n[net]\ngit-fetch-with-cli = true\n`,
});

export const NODE_PROJECT = {
  '.gitignore': 'node_modules\ndist\n',
  'package.json': JSON.stringify({
    name: 'shop',
    version: '1.0.0',
    scripts: { build: 'mkdir -p dist && greet > dist/index.html', test: 'node --test', dev: 'node server.js' },
    dependencies: { greeting: '1.0.0' },
  }),
  'server.js': `const server = require('node:http').createServer((request, response) => response.end(require('greeting')));
if (require.main === module) server.listen(process.env.PORT, 'localhost');
module.exports = server;
`,
  'server.test.js': `const assert = require('node:assert');
require('node:test')('greets', async () => {
  const server = require('./server.js');
  await require('node:events').once(server.listen(0, '127.0.0.1'), 'listening');
  assert.equal(await (await fetch('http://127.0.0.1:' + server.address().port)).text(), 'hello');
  server.close();
});
`,
};

export const PYTHON_PROJECT = {
  '.gitignore': '.venv\n__pycache__\n.pytest_cache\n',
  'requirements.txt': 'greeting==1.0.0\n',
  'test_shop.py': `import multiprocessing, socket, sqlite3
import greeting

def test_database(tmp_path):
    assert sqlite3.connect(tmp_path / 'shop.db').execute('select ?', [greeting.TEXT]).fetchone() == ('hello',)

def test_workers():
    with multiprocessing.Pool(2) as pool:
        assert pool.map(abs, [-1, -2]) == [1, 2]

def test_unix_socket(tmp_path):
    with socket.socket(socket.AF_UNIX) as server, socket.socket(socket.AF_UNIX) as client:
        server.bind(str(tmp_path / 's'))
        server.listen()
        assert client.connect_ex(str(tmp_path / 's')) == 0
`,
};

export const RUST_PROJECT = {
  '.gitignore': 'target\n',
  'Cargo.toml': '[package]\nname = "shop"\nversion = "1.0.0"\nedition = "2021"\n\n[dependencies]\ngreeting = "1"\n',
  'src/main.rs': `fn main() { println!("{}", greeting::TEXT); }

#[test]
fn greets() { assert_eq!(greeting::TEXT, "hello"); }
`,
};

export const inFolder = (folder, files) =>
  Object.fromEntries(Object.entries(files).map(([path, text]) => [`${folder}/${path}`, text]));
