import { globSync, readFileSync } from 'node:fs';
import { basename } from 'node:path';
import react from '@vitejs/plugin-react';
import { defineConfig } from 'electron-vite';
import ts from 'typescript';
import type { Plugin } from 'vite';
import { ZodType } from 'zod';
import { API } from './src/shared/api/index.ts';

// The main bundle is flat, so a worker is its starter's sibling both there and in the source tree.
const workers = Object.fromEntries(globSync('src/main/**/*-worker.ts').map((file) => [basename(file, '.ts'), file]));

const LIBRARY = 'src/cli/library.ts';

const libraryDeclarations: Plugin = {
  name: 'library-declarations',
  generateBundle() {
    const { outputText, diagnostics: [fault] = [] } = ts.transpileDeclaration(readFileSync(LIBRARY, 'utf8'), {
      compilerOptions: { target: ts.ScriptTarget.ESNext, strict: true },
    });
    if (fault) this.error(`${LIBRARY}: ${ts.flattenDiagnosticMessageText(fault.messageText, '\n')}`);
    this.emitFile({ type: 'asset', fileName: 'library.d.ts', source: outputText });
  },
};

/** The screens need only a route's address, and its schemas would take megabytes in the page that stays loaded. */
const contractsWithoutSchemas: Plugin = {
  name: 'contracts-without-schemas',
  load(id) {
    if (!id.endsWith('/src/shared/api/index.ts')) return;
    const withoutSchemas = (_name: string, value: unknown) => (value instanceof ZodType ? undefined : value);
    return `export const API = ${JSON.stringify(API, withoutSchemas)};`;
  },
};

export default defineConfig({
  main: {
    plugins: [libraryDeclarations],
    build: {
      // Every start loads these. Bundled, they lose their unused parts and the cost of a module for each file.
      externalizeDeps: { exclude: ['hono', 'smol-toml', 'tldts', 'unbash', 'zod'] },
      rolldownOptions: {
        input: { index: 'src/main/index.ts', assent: 'src/cli/assent.ts', library: LIBRARY, ...workers },
        preserveEntrySignatures: 'exports-only',
        output: {
          chunkFileNames: '[name]-[hash].js',
          // V8 keeps the source in memory, at twice the size unless it is ASCII. Names are kept for stack traces.
          minify: { compress: false, mangle: { keepNames: true }, codegen: { asciiOnly: true } },
        },
      },
    },
  },
  preload: {
    // A sandboxed preload must be CommonJS.
    build: { rolldownOptions: { output: { format: 'cjs', entryFileNames: '[name].cjs' } } },
  },
  renderer: {
    plugins: [react(), contractsWithoutSchemas],
    // Screens have nested addresses, so assets are named from the root.
    experimental: { renderBuiltUrl: (file) => `/${file}` },
    // The default size warning is for pages that cross a network.
    build: {
      minify: true,
      chunkSizeWarningLimit: 2000,
      // With these the dialog's page holds no code and no schema that only the console uses.
      isolatedEntries: true,
      rolldownOptions: {
        input: globSync('src/renderer/*.html'),
        treeshake: { manualPureFunctions: ['z'] },
        checks: { bundlerTimings: false },
      },
    },
  },
});
