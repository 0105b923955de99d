import { useEffect, useState } from 'react';
import { ProgressBar } from 'react-aria-components';
import { callTo } from '../../shared/api/call.ts';
import { API } from '../../shared/api/index.ts';
import type { ExportFormat, ExportProgress } from '../../shared/audit.ts';
import { api } from '../gate/connection.ts';
import { FormModal, Segmented, toast, useLanguage } from '../ui/index.ts';
import { useMessages } from './messages.ts';
import { saveExport } from './save-export.ts';
import type { Filters } from './use-filters.ts';

const PROGRESS_MS = 200;
const FORMATS = [
  { id: 'csv', label: 'CSV' },
  { id: 'jsonl', label: 'JSON Lines' },
] as const;

/** Polls an export's progress, and cancels it on unmount. Errors are ignored: it may not have begun, or may have ended. */
function Progress({ exportId, total }: { exportId: string; total: number }) {
  const [t, language] = [useMessages(), useLanguage()];
  const [progress, setProgress] = useState<ExportProgress>({ written: 0, total });
  useEffect(() => {
    const params = { exportId };
    const timer = setInterval(
      () => void api(API.audit.exportProgress, { params }).then(setProgress, () => {}),
      PROGRESS_MS,
    );
    return () => {
      clearInterval(timer);
      api(API.audit.cancelExport, { params }).catch(() => {});
    };
  }, [exportId]);

  const label = t('exportProgress', {
    written: progress.written.toLocaleString(language),
    total: progress.total.toLocaleString(language),
  });
  return (
    <ProgressBar
      className="audit-progress"
      aria-label={t('export')}
      value={progress.written}
      maxValue={progress.total}
      valueLabel={label}
    >
      {({ percentage }) => (
        <>
          <div>
            <div style={{ width: `${percentage}%` }} />
          </div>
          <span className="ui-hint">{label}</span>
        </>
      )}
    </ProgressBar>
  );
}

export function ExportDialog({
  query,
  total,
  onClose,
}: {
  query: Filters['query'];
  total: number;
  onClose: () => void;
}) {
  const [t, language] = [useMessages(), useLanguage()];
  const [format, setFormat] = useState<ExportFormat>('csv');
  const [exportId, setExportId] = useState<string>();

  async function start() {
    // Not randomUUID, which a page served over plain HTTP to another machine lacks.
    const id = crypto.getRandomValues(new Uint32Array(2)).join('-');
    setExportId(id);
    try {
      const name = `assent-audit-${new Date().toLocaleDateString('sv')}.${format}`;
      const saved = await saveExport(callTo(API.audit.export, { query: { ...query, format, exportId: id } }), name);
      if (saved) toast(t('exported', { name: saved }));
    } finally {
      setExportId(undefined);
    }
  }

  return (
    <FormModal
      title={t('exportTitle')}
      submitLabel={t('export')}
      canSubmit={!exportId}
      onSubmit={start}
      onClose={onClose}
    >
      <p>{t('exportCount', { count: total, amount: total.toLocaleString(language) })}</p>
      <Segmented
        label={t('format')}
        hint={t(`format.${format}`)}
        options={FORMATS}
        value={format}
        onChange={setFormat}
        isDisabled={Boolean(exportId)}
      />
      {exportId && <Progress exportId={exportId} total={total} />}
    </FormModal>
  );
}
