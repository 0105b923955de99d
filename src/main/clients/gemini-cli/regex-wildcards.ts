import type * as Regexpp from '@eslint-community/regexpp';
import type { AST } from '@eslint-community/regexpp';
import { loadPackage } from '../../store/load-package.ts';

/** What a regular expression requires, with `*` for each part that is not fixed text. */
type Texts = string[];

const MOST_TEXTS = 64;
const MOST_LENGTH = 2000;
const ANYTHING: Texts = ['*'];

const isSpace = (node: AST.Element) =>
  node.type === 'CharacterSet' ? node.kind === 'space' && !node.negate : node.type === 'Character' && node.value === 32;

const unlessTooMany = (texts: Texts) => (texts.length > MOST_TEXTS ? ANYTHING : texts);

function ofElement(node: AST.Element): Texts {
  if (isSpace(node)) return [' '];
  switch (node.type) {
    case 'Character':
      return [String.fromCodePoint(node.value)];
    case 'Assertion':
      return [''];
    case 'Group':
    case 'CapturingGroup':
      return ofAlternatives(node.alternatives);
    case 'Quantifier': {
      if (node.min > 0 && isSpace(node.element)) return [' '];
      if (node.max === 1) return [...(node.min === 0 ? [''] : []), ...ofElement(node.element)];
      return node.min > 0 ? ofElement(node.element).map((text) => `${text}*`) : ANYTHING;
    }
    default:
      return ANYTHING;
  }
}

function followedBy(heads: Texts, tails: Texts): Texts {
  const kept = heads.length * tails.length > MOST_TEXTS ? ANYTHING : tails;
  return heads.flatMap((head) => kept.map((tail) => head + tail));
}

const ofAlternatives = (alternatives: AST.Alternative[]): Texts =>
  unlessTooMany(alternatives.flatMap(({ elements }) => elements.map(ofElement).reduce(followedBy, [''])));

/**
 * Patterns with `*` that together match all that the expression does, and perhaps more. `isExact` says that they are
 * plain texts which it matches as they are. Nothing for an expression that cannot be read.
 */
export function wildcardsOf(source: string): { texts: Texts; isExact: boolean } | undefined {
  // These mean something else in RE2 than in JavaScript.
  if (source.length > MOST_LENGTH || /\\[QpPAzC]|\\x\{|\[\[:|\(\?[a-zA-Z-]/.test(source)) return undefined;
  const { RegExpParser } = loadPackage('@eslint-community/regexpp') as typeof Regexpp;
  try {
    const texts = ofAlternatives(new RegExpParser().parsePattern(source).alternatives);
    const isExact = !texts.some((text) => text.includes('*')) && !/[$^]|\\B|\(\?<?[=!]|\{/.test(source);
    return { texts: [...new Set(texts.map((text) => text.replace(/\*+/g, '*')))], isExact };
  } catch {
    return undefined;
  }
}
