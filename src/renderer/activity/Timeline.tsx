import { ChevronDown, ChevronRight, Eye, Undo2 } from 'lucide-react';
import { useState } from 'react';
import { API } from '../../shared/api/index.ts';
import type { TimelineItem } from '../../shared/session.ts';
import { VisibleText } from '../approval/VisibleText.tsx';
import { useLive } from '../gate/queries.ts';
import { Button, Loaded } from '../ui/index.ts';
import { FileList } from './FileList.tsx';
import { useMessages } from './messages.ts';
import { useAmount } from './parts.tsx';
import type { SessionScope } from './scope.ts';
import { FILES_IN_A_ROW, RowFrame, shownResource, StepRow } from './StepRow.tsx';
import { firstLine } from './text.ts';

const MOST_READS = 200;

interface Props<Type> {
  item: Extract<TimelineItem, { type: Type }>;
  scope: SessionScope;
}

function Reads({ item: { first, last }, scope }: Props<'reads'>) {
  const t = useMessages();
  const live = useLive(API.sessions.show, [], {
    params: { id: scope.sessionId },
    query: { after: first - 1, before: last + 1, unfold: 'true', limit: MOST_READS },
  });
  return (
    <Loaded live={live}>
      {({ timeline, next }) => (
        <ul className="reads">
          {timeline.map(
            (each) =>
              each.type === 'step' && (
                <li key={each.number} className="one-line">
                  <VisibleText text={firstLine(shownResource(each.resource, scope))} />
                </li>
              ),
          )}
          {next !== undefined && <li className="ui-hint">{t('moreReads')}</li>}
        </ul>
      )}
    </Loaded>
  );
}

function ReadsRow({ item, scope }: Props<'reads'>) {
  const [t, amount] = [useMessages(), useAmount()];
  const [isOpen, setIsOpen] = useState(false);
  const Chevron = isOpen ? ChevronDown : ChevronRight;
  return (
    <RowFrame timestamp={item.timestamp} icon={<Eye aria-hidden className="muted" />}>
      <button type="button" className="disclosure muted" aria-expanded={isOpen} onClick={() => setIsOpen(!isOpen)}>
        <Chevron aria-hidden />
        {t('reads', { amount: amount(item.count) })}
      </button>
      {isOpen && <Reads item={item} scope={scope} />}
    </RowFrame>
  );
}

function UndoRow({ item: { timestamp, checkpointId: before, changed }, scope }: Props<'undo'>) {
  const t = useMessages();
  return (
    <RowFrame timestamp={timestamp} icon={<Undo2 aria-hidden className="state" data-tone="accent" />}>
      <div className="row">
        <strong className="grow">{t('undone')}</strong>
        <Button onPress={() => scope.onUndo({ before })}>{t('undoUndo')}</Button>
      </div>
      <FileList scope={scope} before={before} changed={changed} first={FILES_IN_A_ROW} />
    </RowFrame>
  );
}

export function Timeline({ items, scope }: { items: TimelineItem[]; scope: SessionScope }) {
  const t = useMessages();
  if (items.length === 0) return <p className="ui-card muted">{t('nothingHere')}</p>;
  return (
    <ol className="timeline">
      {items.map((item) => {
        if (item.type === 'step') return <StepRow key={item.number} step={item} scope={scope} />;
        if (item.type === 'reads') return <ReadsRow key={item.first} item={item} scope={scope} />;
        return <UndoRow key={`undo ${item.checkpointId}`} item={item} scope={scope} />;
      })}
    </ol>
  );
}
