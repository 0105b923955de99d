import { CONFIGURES, DESTROYS, INSTALLS, RUNS_A_PROGRAM, type Family, type Spec } from '../program.ts';

const READS: Spec = {
  nature: 'reads',
  switches: `--installed --versions --cask|--casks --formula|--formulae --json --tree --full-name --pinned --desc -1 -l
    --installed-on-request --installed-as-dependency -q|--quiet -v|--verbose`,
  operands: ['text'],
  // Homebrew runs a formula that is named by its path or its tap.
  refine: (call) => call.operands.some(({ text }) => /\/|\.(rb|json)$/.test(text)) && call.set(RUNS_A_PROGRAM),
};

export const BREW: Family = {
  brew: {
    needsOutside: true,
    runsProjectCode: false,
    switches: '--prefix --cache --cellar --caskroom --repository',
    subcommands: {
      'list|ls deps uses leaves desc config': READS,
      'search info|abv outdated': { ...READS, downloads: true },
      services: { subcommands: { 'list|ls info': READS }, otherSubcommand: { does: 'changes_system', keep: 'exact' } },
      'install reinstall upgrade update': INSTALLS,
      // A Brewfile is Ruby.
      bundle: { ...INSTALLS, runsProjectCode: true },
      'uninstall|remove|rm autoremove': { ...DESTROYS, writes: true },
      tap: CONFIGURES,
    },
    // These flags are commands that print a folder, and the word after one is a formula.
    otherSubcommand: {
      refine: (call) =>
        call.args.length === 0 &&
        /^brew --(prefix|cellar) \w[\w@.+-]*(?<!\.rb|\.json)$/.test(call.effect.resource) &&
        call.set({ nature: 'reads' }),
    },
    refine: (call) => call.flags.length === 1 && call.set({ nature: 'reads' }),
    examples: {
      'brew list': 'reads',
      'brew --prefix': 'reads',
      'brew --prefix openssl@3': 'reads',
      'brew services list': 'reads',
      'brew info ./a.rb': 'other!runs_program',
      'brew install jq': 'other',
      'brew rm jq': 'other!destroys_work',
    },
  },
};
