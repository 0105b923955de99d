// Checked against botocore's service models, which mark the answers that hold sensitive values.
import { after, type Argument } from '../../argument.ts';
import type { Invocation } from '../invocation.ts';
import { CONFIGURES, NOT_UNDERSTOOD, OPENS_A_SHELL, SHOWS_SECRETS, type Family, type Spec } from '../program.ts';
import { CHANGES_TARGET, commandSet, judgeByWords, READS_OUTSIDE, UNLISTED_CHANGE, withGlobalFlags } from './common.ts';

const GLOBAL: Spec = {
  switches: '--no-cli-pager --no-paginate --no-sign-request',
  options: '--profile --region --output --query --color --endpoint-url --ca-bundle --cli-input-json --cli-input-yaml',
  with: {
    '--endpoint-url --ca-bundle --no-verify-ssl --cli-input-json --cli-input-yaml --cli-auto-prompt': CHANGES_TARGET,
    '--debug --with-decryption --include-value --include-values --unmask': SHOWS_SECRETS,
  },
};

/** In these services, every `describe-` and `list-` operation only reads. */
const SERVICES = `ec2 s3api iam sts lambda logs cloudwatch cloudformation ecs ecr eks rds dynamodb sqs sns route53 elbv2
  autoscaling cloudfront events stepfunctions kms acm elasticache cloudtrail ce organizations efs kinesis codebuild
  codepipeline secretsmanager`.replace(/\s+/g, ' ');

const OTHER_READS = commandSet(`sts get-caller-identity, logs tail, logs get-log-events, logs filter-log-events,
  logs get-query-results, cloudwatch get-metric-data, cloudwatch get-metric-statistics, iam get-user, iam get-role,
  iam get-group, iam get-policy, iam get-policy-version, iam get-role-policy, iam get-user-policy, s3api head-bucket,
  s3api head-object, s3api get-bucket-location, s3api get-bucket-policy, s3api get-bucket-versioning, sqs get-queue-url,
  sqs get-queue-attributes, sns get-topic-attributes, route53 get-hosted-zone, ce get-cost-and-usage, dynamodb scan,
  dynamodb query, dynamodb get-item, cloudtrail lookup-events, lambda get-policy`);

/** Their answers hold environment variables, user data, keys or signed URLs. */
const SECRET_READS = commandSet(`ec2 describe-instance-attribute, ec2 describe-launch-template-versions,
  ec2 describe-spot-fleet-requests, ec2 describe-spot-instance-requests, ec2 describe-vpn-connections,
  ec2 describe-verified-access-trust-providers, ec2 describe-bundle-tasks, ec2 describe-conversion-tasks,
  ec2 describe-import-image-tasks, ec2 describe-import-snapshot-tasks, ec2 get-launch-template-data,
  iam list-virtual-mfa-devices, lambda list-functions, lambda list-versions-by-function, lambda get-function,
  lambda get-function-configuration, ecs describe-task-definition, ecs describe-tasks,
  ecs describe-daemon-task-definition, ecs describe-express-gateway-service, autoscaling describe-launch-configurations,
  events describe-connection, stepfunctions describe-execution, codepipeline list-webhooks,
  codebuild list-command-executions-for-sandbox, codebuild batch-get-builds, codebuild batch-get-projects`);

const LOCAL_FILE = /^fileb?:\/\//;

const isAddress = (call: Invocation, value: Argument) =>
  call.values('--queue-url', '--endpoint-url').includes(value) ||
  call.args[call.args.indexOf(value) - 1]?.text === '--queue-url';

/** Any parameter can be given as `file://path`, which sends that file. It expands variables in the path itself. */
function readParameterFiles(call: Invocation) {
  for (const value of [...call.operands, ...call.flags.flatMap((flag) => flag.value ?? [])]) {
    const scheme = LOCAL_FILE.exec(value.text)?.[0];
    if (scheme) call.touch('read', after(value, scheme.length));
    // Version 1 fetches a parameter that is given as a URL, and sends what it gets.
    if (/^https?:\/\//.test(value.text) && !isAddress(call, value)) call.touch('get', value);
    // `key@=file://path` loads a file into a structure.
    if (/@\s*=/.test(value.text) || (scheme && value.text.includes('$'))) call.set(NOT_UNDERSTOOD);
  }
}

const operationsOf = (service: string): Spec => ({
  ...UNLISTED_CHANGE,
  // Beyond the global flags, a flag is only a parameter of the operation.
  anyFlag: true,
  refine(call) {
    const operation = call.subcommand?.text ?? '';
    const name = `${service} ${operation}`;
    const isSecret = SECRET_READS.has(name) || name.startsWith('cloudfront list-distributions');
    readParameterFiles(call);
    if (isSecret) call.set(SHOWS_SECRETS);
    else if (/^(describe|list)-/.test(operation) || OTHER_READS.has(name)) call.set(READS_OUTSIDE);
    else judgeByWords(call);
  },
});

const READS: Spec = { ...READS_OUTSIDE, anyFlag: true, refine: readParameterFiles };

const COPIES: Spec = {
  ...UNLISTED_CHANGE,
  switches: '--recursive --dryrun --quiet --delete --only-show-errors --no-progress',
  options: '--exclude --include --acl --content-type --cache-control --storage-class',
  operands: ['text'],
  refine(call) {
    call.operands.forEach((path, index) => {
      if (!path.text.startsWith('s3://')) call.touch(index === 0 ? 'search' : 'writeTree', path);
    });
    judgeByWords(call);
  },
};

const AWS_COMMANDS: Spec = {
  subcommands: {
    ...Object.fromEntries(
      SERVICES.split(' ').map((name) => [name, { subcommands: {}, otherSubcommand: operationsOf(name) }]),
    ),
    s3: { subcommands: { ls: READS, 'cp mv sync': COPIES, presign: SHOWS_SECRETS }, otherSubcommand: UNLISTED_CHANGE },
    ssm: {
      subcommands: {
        'describe-parameters': READS,
        'get-parameter get-parameters get-parameters-by-path get-parameter-history': SHOWS_SECRETS,
        'start-session': OPENS_A_SHELL,
      },
      otherSubcommand: UNLISTED_CHANGE,
    },
    configure: {
      subcommands: { 'list list-profiles': READS, 'get export-credentials': SHOWS_SECRETS },
      otherSubcommand: CONFIGURES,
    },
  },
  otherSubcommand: UNLISTED_CHANGE,
};

export const AWS: Family = {
  aws: {
    ...withGlobalFlags(GLOBAL, AWS_COMMANDS),
    callsService: true,
    examples: {
      'aws --profile dev ec2 describe-instances --instance-ids i-1': 'other',
      'aws ec2 terminate-instances --instance-ids i-1': 'other!destroys_work',
      'aws secretsmanager get-secret-value --secret-id a': 'other!secret',
      'aws ec2 describe-instances --filters https://example.net/a': 'other get:example.net/a',
      'aws sqs get-queue-attributes --queue-url https://example.net/a': 'other',
      'aws logs filter-log-events --log-group-name a --unmask': 'other!secret',
      'aws lambda list-functions': 'other!secret',
      'aws s3 cp .env s3://shop/a': 'other search:.env!secret',
      'aws s3 sync dist s3://shop --delete': 'other!destroys_work search:dist',
    },
  },
};
