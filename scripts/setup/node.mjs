import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT, TOOLS, hasProgram, run, say } from './system.mjs';

const MAJOR = 24;
const RELEASES = `https://nodejs.org/dist/latest-v${MAJOR}.x`;
const FOLDER = join(TOOLS, 'node');

async function download(name) {
  const reply = await fetch(`${RELEASES}/${name}`, { signal: AbortSignal.timeout(300_000) });
  if (!reply.ok) throw new Error(`${name}: HTTP ${reply.status}`);
  return Buffer.from(await reply.arrayBuffer());
}

async function installOfficialBuild() {
  const sums = (await download('SHASUMS256.txt')).toString();
  const [, sha256, name] = new RegExp(`^(\\w+) +(\\S+-${process.platform}-${process.arch}\\.tar\\.gz)$`, 'm').exec(
    sums,
  );
  const bytes = await download(name);
  if (createHash('sha256').update(bytes).digest('hex') !== sha256) throw new Error(`${name} has the wrong checksum`);
  const archive = join(TOOLS, name);
  mkdirSync(FOLDER, { recursive: true });
  writeFileSync(archive, bytes);
  run('tar', ['-xzf', archive, '-C', FOLDER, '--strip-components=1']);
  rmSync(archive);
}

/** Where the system's Node is too old, links a newer one into node_modules/.bin, which npm scripts look in first. */
export async function ensureNode() {
  const binary = join(FOLDER, 'bin/node');
  const link = join(ROOT, 'node_modules/.bin/node');
  // This may be the fetched Node itself, whose link a new install of the dependencies has just removed.
  const isLinkLost = existsSync(binary) && !existsSync(link);
  if (Number.parseInt(process.versions.node) >= MAJOR && !isLinkLost) return;
  const advice = `Assent needs Node ${MAJOR} or newer, and this is ${process.version}. Install it, then try again.`;
  if (process.platform === 'win32') throw new Error(advice);

  if (!existsSync(binary)) {
    say(`Node ${process.version} is too old; fetching Node ${MAJOR} into .tools…`);
    await installOfficialBuild().catch((error) => {
      if (!hasProgram('micromamba')) throw new Error(`${advice} (The download failed: ${error.message}.)`);
      say("Node's own download is out of reach; falling back to conda-forge's build.");
      rmSync(FOLDER, { recursive: true, force: true });
      run('micromamba', ['create', '-y', '-q', '-p', FOLDER, '-c', 'conda-forge', `nodejs=${MAJOR}`]);
    });
  }
  rmSync(link, { force: true });
  symlinkSync(binary, link);
}
