import { useState } from 'react';
import { API } from '../../shared/api/index.ts';
import { acceptanceOf, lacksProject, type ScanReport } from '../../shared/scan.ts';
import { visible } from '../../shared/visible.ts';
import { useMessages as useDialogMessages } from '../approval/messages.ts';
import { scopeLabel } from '../approval/scope-label.ts';
import { api } from '../gate/connection.ts';
import { Badge, Button, Checkbox, Notice, useAction } from '../ui/index.ts';
import { useMessages } from './messages.ts';

export function Proposals({ report }: { report: ScanReport }) {
  const [t, dialog] = [useMessages(), useDialogMessages()];
  const [declined, setDeclined] = useState<readonly object[]>([]);
  const [isDone, setIsDone] = useState(false);
  const projects = report.projects.filter((each) => !declined.includes(each));
  const rules = report.rules.filter((each) => !declined.includes(each) && !lacksProject(each, report, projects));
  const chosen: object[] = [...projects, ...rules];
  const accept = useAction(() =>
    api(API.scan.accept, { body: acceptanceOf(projects, rules) }).then(() => setIsDone(true)),
  );
  const rows = [
    ...report.projects.map((item) => ({
      item,
      label: t('project', { name: visible(item.name) }),
      hint: item.root,
      isDisabled: false,
    })),
    ...report.rules.map((item) => ({
      item,
      label: t('allow', { what: scopeLabel(item.rule, item.projectName, dialog) }),
      hint: item.agentName ? t('forAgent', { name: item.agentName }) : t('forAll'),
      isDisabled: lacksProject(item, report, projects),
    })),
  ];
  if (rows.length === 0) return null;
  if (isDone) return <Notice tone="allow">{t('accepted')}</Notice>;
  return (
    <>
      <h3>{t('proposals')}</h3>
      <ul className="ui-list">
        {rows.map(({ item, label, hint, isDisabled }, index) => (
          <li key={index}>
            <div className="grow">
              <Checkbox
                isSelected={chosen.includes(item)}
                isDisabled={isDisabled}
                onChange={(isOn) => setDeclined(isOn ? declined.filter((each) => each !== item) : [...declined, item])}
              >
                {label}
              </Checkbox>
              <div className="ui-hint under-toggle">{visible(hint)}</div>
            </div>
            <Badge tone="allow">{t('saves', { count: item.saves })}</Badge>
          </li>
        ))}
      </ul>
      {accept.error && <Notice tone="deny">{visible(accept.error)}</Notice>}
      <div className="row scan-accept">
        <Button
          variant="primary"
          isDisabled={chosen.length === 0}
          isPending={accept.isPending}
          onPress={() => accept.run()}
        >
          {t('accept', { amount: chosen.length })}
        </Button>
      </div>
    </>
  );
}
