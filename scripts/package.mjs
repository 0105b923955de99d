// Usage: package.mjs [TARGET...]
// Packages the build for this system into dist/. Left out, the targets are those of electron-builder.yml.
import { existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { Platform, build } from 'electron-builder';
import { fallbackElectron } from './setup/electron.mjs';
import { ensureLinuxPackages } from './setup/linux-packages.mjs';
import { ROOT, say } from './setup/system.mjs';

let targets = process.argv.slice(2);
const fallback = fallbackElectron();
// The highest level, which is the default, takes minutes longer to save a few percent.
process.env.ELECTRON_BUILDER_COMPRESSION_LEVEL ??= '5';

// electron-builder downloads its tools from the same place as Electron.
if (fallback) {
  ensureLinuxPackages(['7zip']);
  process.env.ELECTRON_BUILDER_7ZIP_PATH ??= ['/usr/bin/7zz', '/usr/bin/7z'].find(existsSync);
  say(`Packaging Electron ${fallback.version}, since the current one was out of reach. Do not release this build.`);
  if (targets.length === 0) {
    say('Building only tar.gz: deb and AppImage need tools from that same place. Name them to try anyway.');
    targets = ['tar.gz'];
  }
}

await build({
  projectDir: ROOT,
  targets: Platform.current().createTarget(targets),
  publish: 'never',
  config: fallback && {
    electronDist: fallback.folder,
    electronVersion: fallback.version,
    // electron-builder removes Electron's sample app only from its own download.
    afterExtract: ({ appOutDir }) => rmSync(join(appOutDir, 'resources/default_app.asar')),
  },
});
