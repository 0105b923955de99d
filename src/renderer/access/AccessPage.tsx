import { useLocation, useParams } from 'wouter';
import { Page, Tabs } from '../ui/index.ts';
import './access.css';
import { Companies } from './Companies.tsx';
import { Grants } from './Grants.tsx';
import { Keys } from './Keys.tsx';
import { Members } from './Members.tsx';
import { TAB_IDS, useMessages } from './messages.ts';
import { PrivateResources } from './PrivateResources.tsx';
import { Runs } from './Runs.tsx';
import { Tasks } from './Tasks.tsx';

const PANELS = {
  runs: Runs,
  tasks: Tasks,
  keys: Keys,
  members: Members,
  grants: Grants,
  private: PrivateResources,
  companies: Companies,
};

export function AccessPage() {
  const t = useMessages();
  const [, navigate] = useLocation();
  const params = useParams<{ tab?: string }>();
  const tab = TAB_IDS.find((id) => id === params.tab) ?? 'runs';
  const Panel = PANELS[tab];
  return (
    <Page title={t('title')} layout="column">
      <div className="access">
        <Tabs
          label={t('title')}
          tabs={TAB_IDS.map((id) => ({ id, label: t(`${id}.title`) }))}
          value={tab}
          onChange={(id) => navigate(`/access/${id}`, { replace: true })}
        >
          <Panel />
        </Tabs>
      </div>
    </Page>
  );
}
