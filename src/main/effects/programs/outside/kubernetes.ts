// Checked against the help of kubectl and of Helm 4.
import type { Invocation } from '../invocation.ts';
import { CONFIGURES, DESTROYS, OPENS_A_SHELL, PUBLISHES, SHOWS_SECRETS, type Family, type Spec } from '../program.ts';
import { CHANGES_OUTSIDE, CHANGES_TARGET, READS_OUTSIDE, UNLISTED_CHANGE, withGlobalFlags } from './common.ts';

/** These send the user's credentials elsewhere, act as someone else, or print the requests. */
const KUBECTL_CONNECTION = `--kubeconfig -s|--server --token --user --username --password --as --as-group --as-uid -v|--v
  --certificate-authority --client-certificate --client-key --tls-server-name --cache-dir --profile --profile-output`;

const KUBECTL_GLOBAL: Spec = {
  options: `-n|--namespace --context --cluster --request-timeout ${KUBECTL_CONNECTION}`,
  with: { [`${KUBECTL_CONNECTION} --insecure-skip-tls-verify`]: CHANGES_TARGET },
};

const SECRET_KIND = /(^|,)secrets?($|[,./])/i;

function readsResources(call: Invocation) {
  const [kind] = call.operands;
  if (kind?.computed || kind?.isGlob || call.operands.some(({ text }) => SECRET_KIND.test(text)))
    call.set(SHOWS_SECRETS);
  // A format such as `go-template-file` prints a local file.
  if (call.values('-o').some(({ text, computed }) => computed ?? /^[^=]*file/.test(text))) call.set(CHANGES_OUTSIDE);
}

const kubectlRead = (switches = '', options = ''): Spec => ({
  ...READS_OUTSIDE,
  switches: `-A|--all-namespaces --no-headers ${switches}`,
  options: `-o|--output -l|--selector --field-selector --sort-by --template --chunk-size ${options}`,
  operands: ['text'],
  refine: readsResources,
});

/** The kinds are named in the file, and may be secrets. */
const FROM_FILE: Spec = {
  flags: { '-f|--filename': 'read', '-k|--kustomize': 'search', '--raw': 'text' },
  with: { '-f|--filename -k|--kustomize --raw': SHOWS_SECRETS },
};

const APPLIES: Spec = {
  ...UNLISTED_CHANGE,
  flags: { '-f|--filename': 'search' },
  with: { '--prune --force': DESTROYS },
};

const IN_A_POD: Spec = {
  ...CHANGES_OUTSIDE,
  does: 'runs_elsewhere',
  switches: '-t|--tty',
  options: '-c|--container',
  with: { '-i|--stdin': OPENS_A_SHELL },
  refine: (call) => call.afterDashes.some(({ text }) => /^(env|printenv)$/.test(text)) && call.set(SHOWS_SECRETS),
};

const KUBECTL: Spec = {
  subcommands: {
    get: {
      ...kubectlRead(
        '-w|--watch --watch-only --ignore-not-found --show-kind --show-labels --show-managed-fields',
        '-L|--label-columns --subresource',
      ),
      ...FROM_FILE,
    },
    describe: { ...kubectlRead('--show-events'), ...FROM_FILE },
    logs: {
      ...kubectlRead(
        '-f|--follow -p|--previous --all-containers --all-pods --ignore-errors --prefix --timestamps',
        '-c|--container --since --since-time --tail --limit-bytes --max-log-requests',
      ),
      refine: undefined,
    },
    top: kubectlRead('--containers --sum'),
    events: kubectlRead('-w|--watch', '--for --types'),
    wait: kubectlRead('--all', '--for --timeout'),
    explain: { ...kubectlRead('--recursive', '--api-version'), refine: undefined },
    'api-resources api-versions version': kubectlRead('--client --namespaced --cached', '--api-group --verbs'),
    'cluster-info': { ...READS_OUTSIDE, subcommands: { dump: SHOWS_SECRETS }, otherSubcommand: UNLISTED_CHANGE },
    auth: {
      subcommands: { 'can-i whoami': { ...kubectlRead('--list -q|--quiet', '--subresource'), refine: undefined } },
      otherSubcommand: UNLISTED_CHANGE,
    },
    rollout: {
      subcommands: { 'status history': kubectlRead('-w|--watch', '--revision --timeout') },
      otherSubcommand: UNLISTED_CHANGE,
    },
    config: {
      subcommands: {
        'current-context get-contexts get-clusters get-users': kubectlRead(),
        view: { ...kubectlRead('--minify --merge'), with: { '--raw --flatten': SHOWS_SECRETS } },
      },
      otherSubcommand: CONFIGURES,
    },
    'apply replace': APPLIES,
    'exec run debug': IN_A_POD,
    'attach edit proxy': OPENS_A_SHELL,
    drain: DESTROYS,
  },
  otherSubcommand: UNLISTED_CHANGE,
};

const HELM_CONNECTION = `--kubeconfig --kube-apiserver --kube-token --kube-as-user --kube-as-group --kube-ca-file
  --kube-tls-server-name --registry-config --repository-config --repository-cache`;

const HELM_GLOBAL: Spec = {
  options: `-n|--namespace --kube-context ${HELM_CONNECTION}`,
  with: { [`${HELM_CONNECTION} --kube-insecure-skip-tls-verify --debug`]: CHANGES_TARGET },
};

const helmRead = (switches: string, options = ''): Spec => ({
  ...READS_OUTSIDE,
  switches,
  options: `-o|--output ${options}`,
  operands: ['text'],
});

const CHART_VALUES: Spec = {
  options: '--set --set-string --set-json --version --kube-version',
  flags: { '-f|--values': 'read', '--post-renderer': 'program' },
};

const HELM: Spec = {
  subcommands: {
    'list|ls': helmRead(
      `-A|--all-namespaces -a|--all -d|--date -r|--reverse -q|--short --deployed --failed --pending --superseded
       --uninstalled --no-headers`,
      '-f|--filter -m|--max -l|--selector --offset',
    ),
    // As JSON or YAML, or with --debug, a status holds the release's values.
    status: {
      ...helmRead('--show-resources --show-desc', '--revision'),
      with: { '-o|--output --debug': SHOWS_SECRETS },
    },
    'history|hist': helmRead('', '--max'),
    version: helmRead('--short'),
    search: { subcommands: { 'repo hub': helmRead('--devel -r|--regexp -l|--versions', '--version') } },
    'show|inspect': {
      subcommands: {
        'all chart crds readme values': {
          ...helmRead('--devel', '--version'),
          refine: (call) =>
            call.operands.forEach((chart) => call.touch(chart.text.includes('://') ? 'send' : 'guess', chart)),
        },
      },
    },
    get: { subcommands: { 'metadata notes': helmRead('', '--revision') }, otherSubcommand: SHOWS_SECRETS },
    repo: { subcommands: { 'list|ls': helmRead('--no-headers') }, otherSubcommand: UNLISTED_CHANGE },
    lint: { ...CHART_VALUES, nature: 'task', callsService: false, switches: '--strict --quiet --with-subcharts' },
    template: { ...CHART_VALUES, sends: false },
    'install upgrade': { ...UNLISTED_CHANGE, ...CHART_VALUES },
    'uninstall|un|del|delete': DESTROYS,
    push: PUBLISHES,
    plugin: CONFIGURES,
    env: SHOWS_SECRETS,
  },
  otherSubcommand: UNLISTED_CHANGE,
};

export const KUBERNETES: Family = {
  kubectl: {
    ...withGlobalFlags(KUBECTL_GLOBAL, KUBECTL),
    callsService: true,
    examples: {
      'kubectl get pods': 'other',
      'kubectl -n a delete pod b': 'other!destroys_work',
      'kubectl get cm,secrets -o yaml': 'other!secret',
      'kubectl config view --raw': 'other!secret',
      'kubectl create token ci': 'other!secret',
      'kubectl exec -it web -- sh': 'other!once',
      'kubectl apply -f web.yaml': 'other search:web.yaml',
    },
  },
  helm: {
    ...withGlobalFlags(HELM_GLOBAL, HELM),
    callsService: true,
    examples: {
      'helm list -A': 'other',
      'helm get values shop': 'other!secret',
      'helm status shop -o json': 'other!secret',
      'helm un shop': 'other!destroys_work',
      'helm show chart oci://example.net/shop': 'other send:example.net/shop',
    },
  },
};
