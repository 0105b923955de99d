// The cluster or account that a command would act on, from the line and the tool's own settings.
import { z } from 'zod';
import type { QuestionFact } from '../../../shared/approval.ts';
import type { RunEffect } from '../../../shared/effect.ts';
import { redact } from '../../audit/redact.ts';
import type { Disk, Machine } from '../../effects/machine.ts';
import { absolutePath, expandHome } from '../../effects/paths.ts';
import { commandOf, flagValue, jsonAt, textAt } from './reading.ts';

interface Call {
  flag(...names: string[]): string | undefined;
  /** The value that the line gives to a variable. */
  variable(name: string): string | undefined;
  path(text: string): string;
  disk: Disk;
}

type Found = { kind: QuestionFact['kind']; parts: (string | undefined)[]; source: string };

/** These may switch the cluster or account, so the settings on disk may not apply to later commands. */
const SWITCHES =
  /\b(use-context|set-context|kubectx|kubens|get-credentials|update-kubeconfig|login|source|eval)\b|\b(config|account) set\b|\b(configurations activate|workspace (select|new)|context use)\b/;

const Kubeconfig = z.object({
  'current-context': z.string().nullish(),
  contexts: z
    .array(z.object({ name: z.string(), context: z.object({ cluster: z.string(), namespace: z.string().optional() }) }))
    .nullish(),
  clusters: z.array(z.object({ name: z.string(), cluster: z.object({ server: z.string() }) })).nullish(),
});

async function kubernetes(call: Call): Promise<Found[]> {
  const source = call.path(call.flag('--kubeconfig') ?? call.variable('KUBECONFIG') ?? '~/.kube/config');
  const { parse } = await import('yaml');
  const config = Kubeconfig.safeParse(parse(textAt(source, call.disk), { logLevel: 'error' })).data;
  const name =
    call.flag('--context', '--kube-context') ??
    call.variable('HELM_KUBECONTEXT') ??
    config?.['current-context'] ??
    undefined;
  const context = config?.contexts?.find((each) => each.name === name)?.context;
  const cluster = config?.clusters?.find((each) => each.name === (call.flag('--cluster') ?? context?.cluster))?.cluster;
  const namespace =
    call.flag('-n', '--namespace') === undefined && call.flag('-A', '--all-namespaces') === undefined
      ? context?.namespace
      : undefined;
  return [
    { kind: 'cluster', parts: [name, call.flag('--server', '-s', '--kube-apiserver') ?? cluster?.server], source },
    { kind: 'namespace', parts: [namespace], source },
  ];
}

/** One section of an INI file. */
function section(text: string, name: string): (key: string) => string | undefined {
  const lines =
    text
      .split(/^\[/m)
      .find((each) => each.startsWith(`${name}]`))
      ?.split('\n') ?? [];
  return (key) => lines.map((line) => line.split('=').map((part) => part.trim())).find(([each]) => each === key)?.[1];
}

function aws(call: Call): Found[] {
  const source = call.path(call.variable('AWS_CONFIG_FILE') ?? '~/.aws/config');
  const text = textAt(source, call.disk);
  if (text === '' || call.variable('AWS_ACCESS_KEY_ID')) return [];
  const profile = call.flag('--profile') ?? call.variable('AWS_PROFILE') ?? 'default';
  const setting = section(text, profile === 'default' ? profile : `profile ${profile}`);
  const region =
    call.flag('--region') ?? call.variable('AWS_REGION') ?? call.variable('AWS_DEFAULT_REGION') ?? setting('region');
  return [{ kind: 'account', parts: [profile, setting('role_arn') ?? setting('sso_account_id'), region], source }];
}

function gcloud(call: Call): Found[] {
  const folder = call.path(call.variable('CLOUDSDK_CONFIG') ?? '~/.config/gcloud');
  const chosen = call.flag('--configuration') ?? call.variable('CLOUDSDK_ACTIVE_CONFIG_NAME');
  const source = `${folder}/configurations/config_${chosen ?? textAt(`${folder}/active_config`, call.disk).trim()}`;
  const setting = section(textAt(source, call.disk), 'core');
  const project = call.flag('--project') ?? call.variable('CLOUDSDK_CORE_PROJECT') ?? setting('project');
  return [{ kind: 'account', parts: [project, call.flag('--account') ?? setting('account')], source }];
}

const AzureProfile = z.object({
  subscriptions: z.array(z.object({ id: z.string(), name: z.string(), isDefault: z.boolean() })),
});

function azure(call: Call): Found[] {
  const source = `${call.path(call.variable('AZURE_CONFIG_DIR') ?? '~/.azure')}/azureProfile.json`;
  const chosen = call.flag('--subscription');
  const subscription = jsonAt(source, AzureProfile, call.disk)?.subscriptions.find(({ id, name, isDefault }) =>
    chosen ? [id, name].includes(chosen) : isDefault,
  );
  return [{ kind: 'account', parts: [subscription?.name, subscription?.id], source }];
}

function terraform(call: Call): Found[] {
  const source = call.path(`${call.flag('-chdir') ?? '.'}/.terraform/environment`);
  return [{ kind: 'workspace', parts: [call.variable('TF_WORKSPACE') ?? textAt(source, call.disk).trim()], source }];
}

const TOOLS = new Map<string, (call: Call) => Found[] | Promise<Found[]>>(
  Object.entries({
    kubectl: kubernetes,
    helm: kubernetes,
    oc: kubernetes,
    aws,
    gcloud,
    gsutil: gcloud,
    az: azure,
    terraform,
    tofu: terraform,
  }),
);

export async function cloudFacts(command: RunEffect, line: string, { home, disk }: Machine): Promise<QuestionFact[]> {
  const [program, args] = commandOf(command);
  const tool = TOOLS.get(program);
  if (!tool || SWITCHES.test(line)) return [];
  const own = [...command.words.slice(0, command.words.indexOf(command.loose.program)), ...(command.modes ?? [])];
  let isUncertain = false;
  function variable(name: string) {
    const value = own.findLast((word) => word.startsWith(`${name}=`))?.slice(name.length + 1);
    // Another command on the line sets it, and that may or may not reach this one.
    isUncertain ||= value === undefined && line.includes(name);
    return value;
  }
  const found = await tool({
    flag: (...names) => flagValue([...args, ''], ...names),
    variable,
    path: (text) => absolutePath(expandHome(text, home), command.cwd) ?? '/',
    disk,
  });
  return (isUncertain ? [] : found).flatMap(({ kind, parts, source }) => {
    const text = redact(parts.filter(Boolean).join(' · '));
    return text ? { kind, text, source } : [];
  });
}
