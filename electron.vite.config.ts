import { globSync } from 'node:fs';
import { basename } from 'node:path';
import react from '@vitejs/plugin-react';
import { defineConfig } from 'electron-vite';

// The main bundle is flat, so a worker is its starter's sibling both there and in the source tree.
const workers = Object.fromEntries(globSync('src/main/**/*-worker.ts').map((file) => [basename(file, '.ts'), file]));

export default defineConfig({
  main: {
    build: {
      rolldownOptions: {
        input: { index: 'src/main/index.ts', assent: 'src/cli/assent.ts', ...workers },
        output: { chunkFileNames: '[name]-[hash].js' },
      },
    },
  },
  preload: {
    // A sandboxed preload must be CommonJS.
    build: { rolldownOptions: { output: { format: 'cjs', entryFileNames: '[name].cjs' } } },
  },
  renderer: {
    plugins: [react()],
    // Screens have nested addresses, so assets are named from the root.
    experimental: { renderBuiltUrl: (file) => `/${file}` },
    build: { minify: true, rolldownOptions: { input: globSync('src/renderer/*.html') } },
  },
});
