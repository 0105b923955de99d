import { CONFIGURES, INSTALLS, PUBLISHES, TASK, type Family, type Spec } from '../program.ts';
import { RUNNER } from '../runners.ts';
import { checkArgumentFiles } from '../tasks.ts';

const BUILD: Spec = {
  options: '-p|--package -F|--features --bin --test --target -j',
  flags: { '--config -Z --manifest-path': 'program', '--target-dir': 'write' },
};

export const RUST: Family = {
  cargo: {
    ...BUILD,
    keep: 'exact',
    flags: { ...BUILD.flags, '-C': 'chdir' },
    subcommands: {
      'build|b check|c test|t clippy fmt doc bench': {
        ...BUILD,
        ...TASK,
        with: { '--open': { nature: 'other', needsOutside: true } },
      },
      nextest: { subcommands: { 'run|r list': { ...BUILD, ...TASK } } },
      'tree metadata pkgid locate-project version': {
        nature: 'reads',
        switches:
          '--all-features --no-default-features --workspace -d|--duplicates --no-dedupe --no-deps --locked -q|--quiet -v|--verbose',
        options:
          '-p|--package -F|--features -e|--edges -i|--invert -f|--format --depth --prefix --prune --exclude --target --charset --color --format-version --filter-platform',
        flags: BUILD.flags,
        // It downloads the manifests of dependencies that it does not have yet.
        downloads: true,
        with: { '--offline --frozen': { downloads: false } },
        operands: ['text'],
        readsCwd: 'read',
      },
      'run|r': { ...BUILD, does: 'runs_script' },
      'add update fetch remove vendor generate-lockfile': INSTALLS,
      'install uninstall': { ...INSTALLS, needsOutside: true },
      'publish yank owner': PUBLISHES,
      login: { ...CONFIGURES, needsOutside: true },
    },
    toolchainFirst: true,
    examples: {
      'cargo test -p core': 'task',
      'cargo test --config \'target.x.runner="y"\'': 'other!runs_program',
      'cargo +nightly test': 'task',
      'cargo tree -i serde --depth 1': 'reads read:.',
      'cargo nextest self update': 'other',
      'cargo publish': 'other',
    },
  },
  rustc: {
    ...TASK,
    options: '-L',
    flags: { '-o --out-dir': 'write' },
    refine: checkArgumentFiles,
    examples: { 'rustc a.rs -o /tmp/a': 'task write:/tmp/a' },
  },
  rustfmt: { ...TASK, options: '--edition', operands: ['write'], examples: { 'rustfmt a.rs': 'task write:a.rs' } },
  rustup: {
    keep: 'exact',
    subcommands: {
      run: { ...RUNNER, keep: 'exact', refine: (call) => call.run(call.operands.slice(1)) },
      'install update default toolchain component target self': { ...INSTALLS, needsOutside: true },
    },
    examples: { 'rustup run stable rm a': 'other edits write:a' },
  },
};
