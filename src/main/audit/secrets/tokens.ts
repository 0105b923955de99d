// Finds secrets by their format: a known prefix and a random body. The body may have any length, since a truncated or
// newer token is still a secret.
import { SECRETLINT_BASE64_PREFIXES, SECRETLINT_PREFIXES } from './secretlint-prefixes.ts';
import { exactCase, type PatternGroup } from './syntax.ts';

/** The prefixes that secretlint's list lacks. */
const MORE_PREFIXES =
  `AGE-SECRET-KEY- AIza AKCp ATATT3 CLOJARS_ GR1348941 HRKU- NRAK- PMAK- api_org_ dop_v1_ glagent- glcbt- gldt-
  gloas- glptt- glrt- glsoat- nvapi- pnu_ pplx- pscale_oauth_ pscale_pw_ pscale_tkn_ pul- r8_ rdme_ rubygems_ sha256~ whsec_
  xai- xkeysib- ya29.`.split(/\s+/);
const MORE_BASE64_PREFIXES = ['ABSK', 'bedrock-api-key-', 'eyJrIjoi'];

const startingWith = (prefixes: string[]) => String.raw`(?<![A-Za-z])(?:${prefixes.join('|').replaceAll('.', '\\.')})`;

/** A long run without a separator, or several changes of case. `hf_hub_download_model` has neither. */
const LOOKS_RANDOM = String.raw`(?=[\w-]{0,80}?[A-Za-z\d]{16}|(?:[\w-]{0,10}?(?:[a-z][A-Z]|\d[A-Za-z])){3})`;

const FORMATS = [
  String.raw`${startingWith([...SECRETLINT_PREFIXES, ...MORE_PREFIXES])}${LOOKS_RANDOM}[\w-]{16,}(?:\.[\w-]{6,}){0,3}`,
  String.raw`${startingWith([...SECRETLINT_BASE64_PREFIXES, ...MORE_BASE64_PREFIXES])}[A-Za-z\d+/]{24,}={0,2}`,
  String.raw`(?<![\w-])(?:sk|glpat|xox[abeprs]|xapp|pypi)-(?=[\w-]{0,60}[A-Z\d])[\w-]{20,}`,
  String.raw`(?<![\w-])eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]{8,}`,
  String.raw`assent_[a-z]{1,10}_[\w-]{43}`,
  String.raw`\b(?:AKIA|ASIA|ABIA|ACCA)[A-Z\d]{16}\b`,
  String.raw`\bLTAI[A-Za-z\d]{20}\b`,
  String.raw`\b[A-Za-z\d]{14}\.atlasv1\.[\w=-]{60,}`,
  String.raw`\bpat[A-Za-z\d]{14}\.[a-f\d]{64}`,
  String.raw`(?<![\w~.])[\w~.]{3}\dQ~[\w~.-]{31,}`,
];

export const TOKEN_SECRETS: PatternGroup[] = [
  { keywords: /(?<![\w~+-])[\w~+-]{16}/, patterns: [exactCase(`(${FORMATS.join('|')})`)] },
  {
    keywords: /-----BEGIN /,
    patterns: [
      exactCase(
        String.raw`(-----BEGIN [A-Z ]{0,30}PRIVATE KEY[A-Z ]{0,6}-----[^]*?(?:-----END [A-Z ]{0,30}PRIVATE KEY[A-Z ]{0,6}-----|$))`,
      ),
    ],
  },
];
