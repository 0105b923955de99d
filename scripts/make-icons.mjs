// Draws every icon from resources/icons/assent.svg. Run it with Electron: npx electron scripts/make-icons.mjs
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { BrowserWindow, app } from 'electron';

const ROOT = join(import.meta.dirname, '..');
const source = readFileSync(join(ROOT, 'resources/icons/assent.svg'), 'utf8');
const outlineOf = (id) => new RegExp(`id="${id}".* d="([^"]+)"`).exec(source)[1];

const gate = (fill, more = '') => `<path fill="${fill}" d="${outlineOf('gate')}" ${more}/>`;
const stroke = (outline, colour) =>
  `<path fill="none" stroke="${colour}" stroke-width="3.6" stroke-linecap="round" stroke-linejoin="round" d="${outline}"/>`;
const [TICK, BAR] = [outlineOf('tick'), 'M9.5 18h13'];
const [ALERT, EYE] = ['M16 10v8M16 24v.1', 'M8.5 18Q16 9 23.5 18Q16 27 8.5 18Z'];
const numbered = (text) =>
  gate('#ffb224') +
  `<text x="16" y="${text.length > 1 ? 24 : 26}" font-size="${text.length > 1 ? 17 : 23}" font-family="sans-serif" font-weight="bold" text-anchor="middle" fill="#1a1c21">${text}</text>`;
const template = (outline) =>
  `<mask id="cut">${gate('#fff')}${stroke(outline, '#000')}</mask>${gate('#000', 'mask="url(#cut)"')}`;
const APP_ICON =
  '<linearGradient id="sky" x2="0" y2="1"><stop stop-color="#4f78f0"/><stop offset="1" stop-color="#2546b8"/></linearGradient>' +
  '<rect x="3" y="3" width="26" height="26" rx="6" fill="url(#sky)"/>' +
  `<g transform="translate(7.2 7) scale(.55)">${gate('#fff')}${stroke(TICK, '#2f56d3')}</g>`;

const icon = (name, size, shapes) => [`resources/icons/${name}.png`, size, shapes];
const ICONS = [
  ['build/icon.png', 1024, APP_ICON],
  ...[48, 256, 512].map((size) => [`build/icons/${size}x${size}.png`, size, APP_ICON]),
  icon('app', 128, APP_ICON),
  icon('tray-idle', 48, gate('#3f66e2') + stroke(TICK, '#fff')),
  icon('tray-paused', 48, gate('#d1372c') + stroke(BAR, '#fff')),
  icon('tray-missed', 48, gate('#ffb224') + stroke(ALERT, '#1a1c21')),
  icon('tray-unguarded', 48, gate('#7b8190') + stroke(EYE, '#fff')),
  icon('tray-many', 48, numbered('9+')),
  ...[...'123456789'].map((digit) => icon(`tray-${digit}`, 48, numbered(digit))),
  ...Object.entries({ idle: TICK, paused: BAR, missed: ALERT, unguarded: EYE }).flatMap(([name, outline]) => [
    icon(`tray-${name}Template`, 16, template(outline)),
    icon(`tray-${name}Template@2x`, 32, template(outline)),
  ]),
];

/** Runs in the page. */
async function draw(svg, size) {
  const image = new globalThis.Image();
  image.src = `data:image/svg+xml,${encodeURIComponent(svg)}`;
  await image.decode();
  const canvas = Object.assign(globalThis.document.createElement('canvas'), { width: size, height: size });
  canvas.getContext('2d').drawImage(image, 0, 0, size, size);
  return canvas.toDataURL().split(',')[1];
}

app.disableHardwareAcceleration();
app.whenReady().then(async () => {
  const { webContents } = new BrowserWindow({ show: false });
  await webContents.loadURL('about:blank');
  for (const [path, size, shapes] of ICONS) {
    const svg = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 32 32">${shapes}</svg>`;
    const png = await webContents.executeJavaScript(`(${draw})(${JSON.stringify(svg)}, ${size})`);
    writeFileSync(join(ROOT, path), png, 'base64');
  }
  app.quit();
});
