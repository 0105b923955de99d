import { after } from '../../argument.ts';
import type { Invocation } from '../invocation.ts';
import { SHOWS_SECRETS, type Family } from '../program.ts';
import { commandSet, judgeByWords, READS_OUTSIDE, UNLISTED_CHANGE } from './common.ts';

/** The groups whose `list` and `describe` only read, checked against gcloud's command tree. */
const GCLOUD_GROUPS = commandSet(`config, config configurations, projects, organizations, services,
  compute instances, compute disks, compute images, compute snapshots, compute networks, compute networks subnets,
  compute firewall-rules, compute addresses, compute routes, compute routers, compute zones, compute regions,
  compute machine-types, compute backend-services, compute forwarding-rules, compute url-maps, compute health-checks,
  compute instance-groups, compute operations, container clusters, container node-pools, container images,
  container operations, iam roles, iam service-accounts, sql instances, sql databases, sql backups, sql operations,
  storage buckets, storage objects, logging logs, logging sinks, logging metrics, pubsub topics, pubsub subscriptions,
  artifacts repositories, artifacts packages, artifacts docker images, artifacts docker tags, dns managed-zones,
  dns record-sets, app, app services, app instances, secrets, secrets versions`);

/** A full description of these holds their environment variables. A plain table does not. */
const GCLOUD_WORKLOADS = commandSet('run services, run revisions, run jobs, functions, builds, app versions');

const GCLOUD_READS =
  commandSet(`version, info, auth list, config get, config get-value, logging read, storage ls, builds log,
  projects get-iam-policy, functions logs read, run services logs read, app logs read`);

const GCLOUD_SECRETS = commandSet('auth describe, config config-helper');

/** The groups whose `list` and `show` only read. */
const AZ_GROUPS = commandSet(`account, group, resource, provider, role assignment, role definition, vm, vmss, disk, aks,
  aks nodepool, acr, acr repository, webapp, functionapp, appservice plan, storage account, storage container, keyvault,
  network vnet, network vnet subnet, network nsg, network nsg rule, network nic, network lb, network public-ip,
  network dns zone, sql server, sql db, postgres flexible-server, monitor activity-log, identity, ad user, ad group,
  ad signed-in-user`);

/** Whether the operands begin with one of these commands, followed by `verb` if there is one. */
function startsWithOneOf(commands: Set<string>, call: Invocation, verb?: RegExp): boolean {
  const words = call.operands.slice(0, 5).map(({ text }) => text);
  return words.some(
    (_, at) => commands.has(words.slice(0, at + 1).join(' ')) && (!verb || verb.test(words[at + 1] ?? '')),
  );
}

function gcloud(call: Invocation) {
  const listsOrDescribes = /^(list|describe)$/;
  const isTable = startsWithOneOf(GCLOUD_WORKLOADS, call, /^list$/) && !call.has('--format', '--flatten');
  if (isTable || startsWithOneOf(GCLOUD_GROUPS, call, listsOrDescribes) || startsWithOneOf(GCLOUD_READS, call))
    call.set(READS_OUTSIDE);
  else if (startsWithOneOf(GCLOUD_WORKLOADS, call, listsOrDescribes)) call.set(SHOWS_SECRETS);
  else if (startsWithOneOf(GCLOUD_SECRETS, call)) call.set(SHOWS_SECRETS);
  else judgeByWords(call);
}

function az(call: Invocation) {
  // Any value can be given as `@path` or `name=@path`, which sends that file.
  for (const value of [...call.operands, ...call.flags.flatMap((flag) => flag.value ?? [])]) {
    const marker = /^([^=]*=)?@/.exec(value.text)?.[0];
    if (marker) call.touch('read', after(value, marker.length));
  }
  // It shows a resource of any type in full, such as a container with its environment variables.
  if (startsWithOneOf(commandSet('resource show'), call)) call.set(SHOWS_SECRETS);
  else if (startsWithOneOf(AZ_GROUPS, call, /^(list|show)$/) || call.operands[0]?.text === 'version')
    call.set(READS_OUTSIDE);
  else if (call.operands.some(({ text }) => /^(appsettings|list-publishing-profiles|generate-sas)$/.test(text)))
    call.set(SHOWS_SECRETS);
  else judgeByWords(call);
}

export const CLOUDS: Family = {
  gcloud: {
    ...UNLISTED_CHANGE,
    callsService: true,
    switches: '-q|--quiet --uri --global --all --enabled --available --show-deleted',
    options: `--project --account --configuration --format --flatten --filter --limit --page-size --sort-by --location
      --region --regions --zone --zones --organization --folder --instance --cluster --repository --service --network
      --freshness --order`,
    flags: { '--flags-file': 'opaque' },
    with: { '--log-http': SHOWS_SECRETS },
    refine: gcloud,
    examples: {
      'gcloud compute instances list --project shop': 'other',
      'gcloud compute instances delete list': 'other!destroys_work',
      'gcloud auth print-access-token': 'other!secret',
      'gcloud run services describe web': 'other!secret',
    },
  },
  az: {
    ...UNLISTED_CHANGE,
    callsService: true,
    switches: '--only-show-errors --all -d|--show-details',
    options: `-o|--output --query --subscription -g|--resource-group -n|--name -l|--location --ids --tag --assignee
      --role --scope --cluster-name --repository --account-name --server --vnet-name --nsg-name --resource-type`,
    with: { '--debug': SHOWS_SECRETS },
    refine: az,
    examples: {
      'az vm list -g shop -o table': 'other',
      'az resource show --ids a': 'other!secret',
      'az group delete -n shop': 'other!destroys_work',
      'az storage account keys list -n shop': 'other!secret',
      'az group show -n @.env': 'other read:.env!secret',
    },
  },
  'fly flyctl heroku vercel wrangler': {
    callsService: true,
    refine: judgeByWords,
    examples: { 'fly status': 'other', 'fly apps destroy shop': 'other!destroys_work' },
  },
  pulumi: {
    callsService: true,
    runsProjectCode: true,
    with: { '--show-secrets': SHOWS_SECRETS },
    refine: judgeByWords,
    examples: { 'pulumi destroy': 'other!destroys_work', 'pulumi stack output --show-secrets': 'other!secret' },
  },
};
