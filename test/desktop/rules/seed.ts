import { MARKUP } from '../../support/console.ts';
import { command, SHOP } from '../../support/gate.ts';

const IN_A_WEEK = new Date(Date.now() + 7 * 24 * 3_600_000).toISOString();

/** A project, two agents, rules of every kind and with every flag, and a few decisions. */
export async function seedRules(gate) {
  const { id: projectId } = await gate.addProject();
  const coder = await gate.addAgent({ name: 'Claude Code' });
  const nightly = await gate.addAgent({ name: 'Nightly build', isCurator: false });
  const allow = (type, prefix, rest) => gate.addRule(type, prefix, 'Allowed', { coversCurators: true, ...rest });
  await gate.addRule('CommandLine', 'terraform apply', 'AskUser', { description: 'Changes the live site' });
  await gate.addRule('FileAccess', '~/Documents/财务', 'Denied');
  await allow('CommandLine', 'dotnet', { projectId });
  await gate.addRule('CommandLine', 'dotnet nuget push', 'Denied', {
    projectId,
    description: 'Releases go through CI',
  });
  await allow('CommandLine', 'docker compose up', { beingId: coder.id, projectId, expiresAt: IN_A_WEEK });
  await allow('NetworkAccess', 'api.stripe.com/v1/prices', { access: 'read', beingId: nightly.id });
  await allow('Function', 'mcp:github:create_issue', { exact: true, enabled: false });
  await allow('DataAccess', 'orders.customers', { access: 'read', expiresAt: '2020-01-01T00:00:00Z' });
  await gate.addRule('Function', MARKUP, 'Denied', { description: MARKUP });
  for (const line of ['dotnet build', 'dotnet run --project api', 'dotnet run --project api', `dotnet run '${MARKUP}'`])
    await coder.check({ ...command(line), cwd: SHOP });
}
