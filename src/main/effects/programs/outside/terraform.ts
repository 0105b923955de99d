// Checked against the help of OpenTofu, which shares these commands with Terraform.
import { DESTROYS, OPENS_A_SHELL, SHOWS_SECRETS, type Family, type Spec } from '../program.ts';
import { CHANGES_TARGET, READS_OUTSIDE, UNLISTED_CHANGE, withGlobalFlags } from './common.ts';

const GLOBAL: Spec = {
  singleDash: true,
  switches: '-no-color',
  flags: { '-chdir': 'chdir', '-state -var-file': 'read' },
};

const READS: Spec = { ...READS_OUTSIDE, operands: ['text'] };

/** Sensitive values are hidden in the plain form only. */
const SHOWS_STATE: Spec = { ...READS, with: { '-json -raw -show-sensitive': SHOWS_SECRETS } };

/** It starts the providers that the project has chosen and installed. */
const WITH_PROVIDERS: Spec = { runsProjectCode: true };

const TERRAFORM: Spec = {
  subcommands: {
    version: { ...READS, switches: '-json' },
    providers: { ...READS, subcommands: {}, otherSubcommand: UNLISTED_CHANGE },
    show: { ...SHOWS_STATE, ...WITH_PROVIDERS },
    graph: { ...READS, ...WITH_PROVIDERS, switches: '-draw-cycles', options: '-type' },
    // An output that is asked for by name is printed even if it is sensitive.
    output: { ...SHOWS_STATE, refine: (call) => call.operands.length > 0 && call.set(SHOWS_SECRETS) },
    state: {
      subcommands: {
        list: { ...READS, options: '-id' },
        show: { ...SHOWS_STATE, ...WITH_PROVIDERS },
        pull: SHOWS_SECRETS,
        'rm push': DESTROYS,
      },
      otherSubcommand: UNLISTED_CHANGE,
    },
    workspace: { subcommands: { 'list show': READS }, otherSubcommand: UNLISTED_CHANGE },
    validate: { nature: 'task', callsService: false },
    fmt: { nature: 'task', callsService: false, operands: ['write'] },
    // A plan can run programs through a data source, so "reading" does not cover it.
    plan: {
      ...WITH_PROVIDERS,
      keep: 0,
      switches: '-input -refresh -compact-warnings -detailed-exitcode -concise',
      options: '-target -parallelism -lock-timeout',
      flags: { '-out -generate-config-out': 'write' },
      with: { '-state -var-file': CHANGES_TARGET, '-show-sensitive': SHOWS_SECRETS, '-destroy': DESTROYS },
    },
    init: { ...WITH_PROVIDERS, does: 'installs', keep: 'exact' },
    console: OPENS_A_SHELL,
    'force-unlock': DESTROYS,
  },
  otherSubcommand: { ...UNLISTED_CHANGE, ...WITH_PROVIDERS },
};

export const INFRASTRUCTURE: Family = {
  'terraform tofu': {
    ...withGlobalFlags(GLOBAL, TERRAFORM),
    callsService: true,
    examples: {
      'terraform plan -out=a.plan': 'other write:a.plan',
      'terraform apply -destroy': 'other!destroys_work',
      'terraform destroy': 'other!destroys_work',
      'terraform output db_url': 'other!secret',
      'tofu show -json': 'other!secret',
      'terraform validate': 'task',
    },
  },
};
