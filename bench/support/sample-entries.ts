import { SUMMARIES } from '../../src/shared/messages/effects.ts';
import { seededRandom } from './timing.ts';

const AREAS = ['cart', 'checkout', 'orders', 'auth', 'search', 'reports', 'inventory', 'ui', 'api', '订单', '文档'];
const NAMES = ['index', 'total', 'service', 'client', 'schema', 'routes', 'helpers', 'model', '退款说明', '发票'];
const ENDINGS = ['.ts', '.tsx', '.test.ts', '.md', '.json', '.py'];
const MESSAGES = ['Fix the total', 'Round the tax', 'Retry on timeout', '修复订单金额', '更新退款文档', 'Rename'];
const HOSTS = ['docs.example.com', 'api.example.org', 'status.example.net'];

const byPack = { result: 'Allowed', reason: 'policy', source: 'pack', explanation: 'The policy allows this.' };
const byRule = { result: 'Allowed', reason: 'rule', source: 'rule', explanation: 'A rule allows this.' };
const byAnswer = { result: 'Allowed', reason: 'answered', source: 'default', explanation: 'The person allowed this.' };
const refused = { result: 'Denied', reason: 'answered', source: 'default', explanation: 'The person denied this.' };
const timedOut = { result: 'Denied', reason: 'timeout', source: 'default', explanation: 'Nobody answered in time.' };
const forbidden = { result: 'Denied', reason: 'rule', source: 'rule', explanation: 'A rule denies this.' };

const run = (resource, prefix) => ({ permissionType: 'CommandLine', resource, summary: 'runs', tool: 'Bash', prefix });
const read = (resource) => ({
  permissionType: 'FileAccess',
  resource,
  access: 'read',
  summary: 'reads_file',
  tool: 'Read',
});
const edit = (resource) => ({
  permissionType: 'FileAccess',
  resource,
  access: 'write',
  summary: 'writes_file',
  tool: 'Edit',
});
const get = (resource) => ({
  permissionType: 'NetworkAccess',
  resource,
  access: 'read',
  summary: 'reads_host',
  tool: 'WebFetch',
});
const call = (resource) => ({ permissionType: 'Function', resource, summary: 'calls_tool' });

function decisionOf({ summary, prefix, sensitive, tool, ...asked }, { source, ...verdict }, project) {
  const wasAsked = source === 'default';
  const id = { pack: 'project-files', rule: `sample-${verdict.result}` }[source];
  const label = source === 'rule' ? asked.resource.split(' ', 2).join(' ') : undefined;
  const decidedBy = { source, result: wasAsked ? 'AskUser' : verdict.result, id, label };
  const effect = {
    ...asked,
    summary,
    sentence: SUMMARIES[summary][0],
    sensitive,
    result: decidedBy.result,
    reason: wasAsked ? 'needs_approval' : verdict.reason,
    decidedBy,
    opinions: [decidedBy],
    suggestion: prefix && { permissionType: asked.permissionType, resourcePrefix: prefix, projectId: project.id },
  };
  return {
    ...asked,
    ...verdict,
    kind: 'decision',
    stage: wasAsked ? 'approval' : 'chain',
    ruleId: source === 'rule' ? id : undefined,
    answeredBy: verdict.reason === 'answered' ? { id: 'owner', name: 'Owner' } : undefined,
    tool,
    cwd: project.root,
    projectId: project.id,
    sensitive: sensitive !== undefined,
    effects: [effect],
  };
}

/** A made-up working day without end, the same on every run. About one entry in five holds a word that no other has. */
export function* sampleEntries(agents, projects) {
  const random = seededRandom();
  const pick = (choices) => choices[Math.floor(random() ** 2 * choices.length)];
  const unique = () => random().toString(16).slice(2, 14);
  const path = () => `src/${pick(AREAS)}/${pick(NAMES)}${pick(ENDINGS)}`;

  const choices = [
    [30, ({ root }) => [read(`${root}/${path()}`), byPack]],
    [16, ({ root }) => [edit(`${root}/${path()}`), byPack]],
    [10, () => [run(`rg -n "${pick(NAMES)}" src/${pick(AREAS)}`), byPack]],
    [9, () => [run(`git show ${unique()} -- ${path()}`), byPack]],
    [8, () => [run(`npm test -- ${path()}`), byRule]],
    [6, () => [edit(`/tmp/build-${unique()}/${pick(NAMES)}.log`), byPack]],
    [5, () => [run(`git add -A && git commit -m "${pick(MESSAGES)}"`), byRule]],
    [4, () => [get(`https://${pick(HOSTS)}/${pick(AREAS)}/${unique()}`), pick([byPack, byRule, timedOut])]],
    [3, () => [run(`git push origin ${pick(AREAS)}-fix`, 'git push'), byAnswer]],
    [2, () => [run(`docker compose up -d ${pick(AREAS)}`, 'docker compose up'), byAnswer]],
    [3, () => [call(`mcp:tracker:${pick(['list_tasks', 'add_comment', 'close_task'])}`), pick([byRule, refused])]],
    [2, () => [run(`terraform apply -target=module.${pick(AREAS)}`), forbidden]],
    [1, ({ root }) => [{ ...read(`${root}/.env`), sensitive: 'secret' }, refused]],
    [1, () => [{ ...run('git push --force origin main'), sensitive: 'destroys_work' }, pick([refused, byAnswer])]],
  ].flatMap(([weight, make]) => Array(weight).fill(make));

  for (;;) {
    const [agent, project] = [pick(agents), pick(projects)];
    const [asked, verdict] = choices[Math.floor(random() * choices.length)](project);
    yield { ...decisionOf(asked, verdict, project), callerId: agent.id, callerName: agent.name };
    if (random() > 0.002) continue;
    yield {
      kind: 'change',
      callerId: 'owner',
      callerName: 'Owner',
      result: 'Allowed',
      resource: 'POST /api/permissions/save',
      explanation: 'Save a rule',
      details: JSON.stringify({ permissionType: 'CommandLine', resourcePrefix: 'npm test', result: 'Allowed' }),
      sensitive: false,
    };
  }
}
