import { History } from 'lucide-react';
import { useState } from 'react';
import { API } from '../../shared/api/index.ts';
import type { ScanReport } from '../../shared/scan.ts';
import { api } from '../gate/connection.ts';
import { useLive } from '../gate/queries.ts';
import { Button, Notice, useAction, useLanguage } from '../ui/index.ts';
import { useMessages } from './messages.ts';
import './scan.css';
import { ScanResult } from './ScanResult.tsx';

function Progress() {
  const [t, language] = [useMessages(), useLanguage()];
  const { phase = 'reading', done = 0, total = 0 } = useLive(API.scan.progress, ['scan']).data?.progress ?? {};
  const counts = { done: done.toLocaleString(language), total: total.toLocaleString(language) };
  return (
    <label className="muted">
      {t(`phase.${phase}`)} {total > 0 && t('progress', counts)}
      <progress max={total || undefined} value={total ? done : undefined} />
    </label>
  );
}

/** The scan as the props of a section. Pressing its button is the person's consent. */
export function useScan() {
  const t = useMessages();
  const [report, setReport] = useState<ScanReport>();
  const scan = useAction(async () => {
    setReport(undefined);
    setReport(await api(API.scan.run));
  });
  return {
    isDone: report !== undefined,
    title: t('title'),
    description: t('note'),
    actions: (
      <Button icon={History} isPending={scan.isPending} onPress={() => scan.run()}>
        {t(report ? 'again' : 'start')}
      </Button>
    ),
    children: (scan.isPending || scan.error || report) && (
      <div className="scan stack">
        {scan.isPending && <Progress />}
        {scan.error && <Notice tone="deny">{scan.error}</Notice>}
        {report && <ScanResult report={report} />}
      </div>
    ),
  };
}
