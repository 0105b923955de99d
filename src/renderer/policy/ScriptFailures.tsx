import { API } from '../../shared/api/index.ts';
import { translate } from '../../shared/messages/index.ts';
import type { ScriptFailure } from '../../shared/policy.ts';
import { visible } from '../../shared/visible.ts';
import { useLive } from '../gate/queries.ts';
import { shortened } from '../rules/text.ts';
import { Notice, RelativeTime, useLanguage } from '../ui/index.ts';
import { useMessages } from './messages.ts';

export function FailureNotice({ title, failures }: { title: string; failures: ScriptFailure[] }) {
  const language = useLanguage();
  if (failures.length === 0) return null;
  return (
    <Notice tone="deny">
      <strong>{title}</strong>
      {failures.map(({ resource, why, at }, index) => (
        <p key={index} className="script-failure">
          <code>{shortened(resource)}</code> {at && <RelativeTime at={at} />}
          <br />
          {visible(translate(why, language))}
        </p>
      ))}
    </Notice>
  );
}

/** Where the script in force has failed. */
export function ScriptFailures() {
  const failures = useLive(API.policy.scriptFailures, ['audit', 'policy']).data?.failures ?? [];
  return <FailureNotice title={useMessages()('failing')} failures={failures} />;
}
