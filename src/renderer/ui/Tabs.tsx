import type { ReactNode } from 'react';
import { Tab, TabList, TabPanel, Tabs as AriaTabs } from 'react-aria-components';
import { Badge } from './Badge.tsx';
import type { Option } from './fields.tsx';

interface Props<Id extends string> {
  label: string;
  tabs: readonly (Option<Id> & { count?: number })[];
  value: Id;
  onChange: (id: Id) => void;
  /** The contents of the chosen tab. */
  children: ReactNode;
}

export function Tabs<Id extends string>({ label, tabs, value, onChange, children }: Props<Id>) {
  return (
    <AriaTabs selectedKey={value} onSelectionChange={(id) => onChange(id as Id)} className="ui-tabs">
      <TabList aria-label={label} items={tabs}>
        {(tab) => (
          <Tab>
            {tab.label} {tab.count ? <Badge>{tab.count}</Badge> : null}
          </Tab>
        )}
      </TabList>
      <TabPanel key={value} id={value} className="stack">
        {children}
      </TabPanel>
    </AriaTabs>
  );
}
