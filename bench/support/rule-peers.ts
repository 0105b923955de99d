// The peers, given Assent's rules. Each returns a function that says whether a path is allowed.
import assert from 'node:assert/strict';
import { createRequire } from 'node:module';

const requirePeer = createRequire(new URL('../peers/', import.meta.url));

// The first rule that matches decides, so casbin may stop there.
const CASBIN_MODEL = `
[request_definition]
r = obj
[policy_definition]
p = obj, eft
[policy_effect]
e = priority(p.eft) || deny
[matchers]
m = keyMatch(r.obj, p.obj)`;

export async function casbinWith(rules) {
  const { newEnforcer, newModelFromString, StringAdapter } = requirePeer('casbin');
  const policy = rules.map(
    ({ resourcePrefix, result }) => `p, ${resourcePrefix}/*, ${result === 'Allowed' ? 'allow' : 'deny'}`,
  );
  const enforcer = await newEnforcer(newModelFromString(CASBIN_MODEL), new StringAdapter(policy.join('\n')));
  return (path) => enforcer.enforceSync(path);
}

/** The policies are parsed once, outside the timing. */
export function cedarWith(rules) {
  const cedar = requirePeer('@cedar-policy/cedar-wasm/nodejs');
  const policies = rules.map(
    ({ resourcePrefix, result }) =>
      `${result === 'Allowed' ? 'permit' : 'forbid'} (principal, action, resource) when { context.path like "${resourcePrefix}/*" };`,
  );
  assert.equal(cedar.preparsePolicySet('rules', { staticPolicies: policies.join('\n') }).type, 'success');
  return (path) =>
    cedar.statefulIsAuthorized({
      principal: { type: 'Agent', id: 'agent' },
      action: { type: 'Action', id: 'write' },
      resource: { type: 'File', id: path },
      context: { path },
      preparsedPolicySetId: 'rules',
      entities: [],
    }).response.decision === 'allow';
}
