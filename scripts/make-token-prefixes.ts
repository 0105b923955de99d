// Writes the prefixes of the tokens that secretlint's recommended rules find. Run it after updating that package.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseRegExpLiteral } from '@eslint-community/regexpp';
import { format, resolveConfig } from 'prettier';
import ts from 'typescript';

const PACKAGE = '@secretlint/secretlint-rule-preset-recommend';
const FILE = join(import.meta.dirname, '../src/main/audit/secrets/secretlint-prefixes.ts');
/** The rules for a whole token start with this. */
const TOKEN_START = String.raw`/(?<!\p{L})`;
const SHORTEST_PREFIX = 3;

const regexesIn = (node) =>
  ts.isRegularExpressionLiteral(node) ? [node.text] : node.getChildren().flatMap((child) => regexesIn(child));

/** Each literal text that the elements can start with. */
function prefixesOf([first, ...rest]) {
  if (first?.type === 'Assertion') return prefixesOf(rest);
  if (first?.type === 'Character') return prefixesOf(rest).map((after) => String.fromCodePoint(first.value) + after);
  if (first?.type !== 'Group' && first?.type !== 'CapturingGroup') return [''];
  return first.alternatives.flatMap(({ elements }) => prefixesOf([...elements, ...rest]));
}

const source = readFileSync(new URL(import.meta.resolve(PACKAGE)), 'utf8');
const rules = regexesIn(ts.createSourceFile('rules.js', source, ts.ScriptTarget.Latest, true)).filter((regex) =>
  regex.startsWith(TOKEN_START),
);
if (rules.length === 0) throw new Error(`No rule of ${PACKAGE} starts with ${TOKEN_START} any more.`);

function listOf(regexes) {
  const prefixes = regexes.flatMap((regex) =>
    parseRegExpLiteral(regex).pattern.alternatives.flatMap(({ elements }) => prefixesOf(elements)),
  );
  return JSON.stringify([...new Set(prefixes)].filter(({ length }) => length >= SHORTEST_PREFIX).sort());
}

const isBase64 = (regex) => regex.includes('+/');
const text = `// Written by scripts/make-token-prefixes.ts from ${PACKAGE}
// (MIT licence, by azu, https://github.com/secretlint/secretlint).
export const SECRETLINT_PREFIXES = ${listOf(rules.filter((regex) => !isBase64(regex)))};

export const SECRETLINT_BASE64_PREFIXES = ${listOf(rules.filter(isBase64))};
`;
writeFileSync(FILE, await format(text, { ...(await resolveConfig(FILE)), filepath: FILE }));
console.log(`Wrote ${FILE}`);
