import { ChevronDown, ChevronRight, Undo2 } from 'lucide-react';
import { useState } from 'react';
import { API } from '../../shared/api/index.ts';
import type { ChangedFile, ChangedFiles } from '../../shared/session.ts';
import { shownPath, type FileDiff } from '../../shared/undo.ts';
import { visible } from '../../shared/visible.ts';
import { VisibleText } from '../approval/VisibleText.tsx';
import { useLive } from '../gate/queries.ts';
import { Badge, Button, IconButton, Loaded } from '../ui/index.ts';
import { FileDiffView } from '../undo/FileDiffView.tsx';
import { useMessages } from './messages.ts';
import { useAmount } from './parts.tsx';
import type { SessionScope } from './scope.ts';

const TONES = { created: 'allow', changed: 'neutral', deleted: 'deny' } as const;
const MORE_ROWS = 100;

function joined(first: FileDiff, last: FileDiff): FileDiff {
  if (first.kind !== 'text') return first;
  return last.kind === 'text' ? { ...last, before: first.before, modes: last.modes ?? first.modes } : last;
}

/** From before the first of two calls to after the last. */
function Diff({ scope, path, calls }: { scope: SessionScope; path: string; calls: [number, number] }) {
  const inputFor = (call: number) => ({ params: { id: scope.sessionId, call: String(call) }, body: { path } });
  const first = useLive(API.undo.diff, [], inputFor(calls[0]));
  const last = useLive(API.undo.diff, [], inputFor(calls[1]));
  return (
    <Loaded live={first}>
      {(from) => (
        <Loaded live={last}>
          {(to) => <FileDiffView path={shownPath(path, scope.roots)} diff={joined(from, to)} />}
        </Loaded>
      )}
    </Loaded>
  );
}

interface Props {
  scope: SessionScope;
  /** The call before which a file is restored. Left out, the session's start. */
  before?: number;
}

function FileRow({ scope, before, file: { path, change, calls } }: Props & { file: ChangedFile }) {
  const t = useMessages();
  const [isOpen, setIsOpen] = useState(false);
  const name = shownPath(path, scope.roots);
  const Chevron = isOpen ? ChevronDown : ChevronRight;
  return (
    <li>
      <div className="file">
        {calls ? (
          <button
            type="button"
            className="disclosure"
            aria-label={t('showDiff', { path: visible(name) })}
            aria-expanded={isOpen}
            onClick={() => setIsOpen(!isOpen)}
          >
            <Chevron aria-hidden />
            <VisibleText text={name} />
          </button>
        ) : (
          <VisibleText text={name} />
        )}
        <Badge tone={TONES[change]}>{t(`change.${change}`)}</Badge>
        {calls && (
          <IconButton
            icon={Undo2}
            label={t('restoreFile', { path: visible(name) })}
            onPress={() => scope.onUndo({ path, before })}
          />
        )}
      </div>
      {isOpen && calls && <Diff key={calls.join()} scope={scope} path={path} calls={calls} />}
    </li>
  );
}

export function FileList({
  changed: { files, count },
  first,
  ...props
}: Props & { changed: ChangedFiles; first: number }) {
  const [t, amount] = [useMessages(), useAmount()];
  const [limit, setLimit] = useState(first);
  return (
    <div className="files">
      <ul>
        {files.slice(0, limit).map((file) => (
          <FileRow key={file.path} file={file} {...props} />
        ))}
      </ul>
      {files.length > limit ? (
        <Button variant="quiet" onPress={() => setLimit(limit + MORE_ROWS)}>
          {t('showMore')} ({amount(count - limit)})
        </Button>
      ) : (
        count > files.length && <p className="ui-hint">{t('moreFiles', { amount: amount(count - files.length) })}</p>
      )}
    </div>
  );
}
