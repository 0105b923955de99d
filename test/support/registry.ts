// A package registry on loopback, for npm, pip and Cargo. It serves one tiny package, `greeting`, to each.
import { execFileSync } from 'node:child_process';
import { hash } from 'node:crypto';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { scratchFolder } from './gate.ts';

const tarball = (files) => execFileSync('tar', ['-cz', ...Object.keys(files)], { cwd: scratchFolder(files) });

function npmPackage(url) {
  const manifest = { name: 'greeting', version: '1.0.0', bin: { greet: 'greet.js' } };
  const archive = tarball({
    'package/package.json': JSON.stringify(manifest),
    'package/index.js': "module.exports = 'hello';",
    'package/greet.js': "#!/usr/bin/env node\nconsole.log(require('./index.js'));",
    // Packages do ship files with these names, and a sandbox must let them be unpacked.
    'package/.vscode/settings.json': '{}',
    'package/test/server.pem': 'a fixture',
  });
  const dist = { tarball: `${url}/npm/greeting.tgz`, integrity: `sha512-${hash('sha512', archive, 'base64')}` };
  const versions = { '1.0.0': { ...manifest, dist } };
  const time = { '1.0.0': '2020-01-01T00:00:00.000Z' };
  return {
    '/npm/greeting': JSON.stringify({ name: 'greeting', 'dist-tags': { latest: '1.0.0' }, versions, time }),
    '/npm/greeting.tgz': archive,
  };
}

function pythonPackage() {
  const [wheel, info] = ['greeting-1.0.0-py3-none-any.whl', 'greeting-1.0.0.dist-info'];
  const folder = scratchFolder({
    'greeting.py': "TEXT = 'hello'\ndef main(): print(TEXT)\n",
    [`${info}/METADATA`]: 'Metadata-Version: 2.1\nName: greeting\nVersion: 1.0.0\n',
    [`${info}/WHEEL`]: 'Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n',
    [`${info}/entry_points.txt`]: '[console_scripts]\ngreet = greeting:main\n',
    [`${info}/RECORD`]: '',
  });
  execFileSync('/usr/bin/python3', ['-m', 'zipfile', '-c', wheel, 'greeting.py', info], { cwd: folder });
  return {
    '/pypi/greeting/': `<!doctype html><a href="${wheel}">${wheel}</a>`,
    [`/pypi/greeting/${wheel}`]: readFileSync(join(folder, wheel)),
  };
}

/** The index is a git repository, since Debian's Cargo may be older than the sparse protocol. */
function rustPackage(url) {
  const archive = tarball({
    'greeting-1.0.0/Cargo.toml': '[package]\nname = "greeting"\nversion = "1.0.0"\n',
    'greeting-1.0.0/src/lib.rs': 'pub const TEXT: &str = "hello";',
  });
  const entry = { name: 'greeting', vers: '1.0.0', deps: [], features: {}, cksum: hash('sha256', archive) };
  const index = scratchFolder({
    'config.json': JSON.stringify({ dl: `${url}/crates` }),
    'gr/ee/greeting': JSON.stringify(entry),
  });
  const publish = 'git init -q && git add -A && git -c user.name=T -c user.email=t@example.com commit -qm Index';
  execFileSync('sh', ['-c', `${publish} && git update-server-info`], { cwd: index, env: { PATH: process.env.PATH } });
  return { index: join(index, '.git'), files: { '/crates/greeting/1.0.0/download': archive } };
}

/** `requests` lists the paths that were fetched. */
export async function startRegistry(t, host = '127.0.0.1') {
  const server = createServer();
  await once(server.listen(0, host), 'listening');
  t.after(() => server.close().closeAllConnections());
  const url = `http://${host}:${server.address().port}`;
  const rust = rustPackage(url);
  const files = { ...npmPackage(url), ...pythonPackage(), ...rust.files };
  const requests = [];
  server.on('request', (request, response) => {
    const path = new URL(request.url, url).pathname;
    requests.push(path);
    try {
      const body = files[path] ?? readFileSync(join(rust.index, /^\/index\/(.*)/.exec(path)[1]));
      response.setHeader('content-type', path.endsWith('/') ? 'text/html' : 'application/octet-stream').end(body);
    } catch {
      response.writeHead(404).end();
    }
  });
  return { url, requests };
}
