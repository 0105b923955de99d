import { TriangleAlert, X } from 'lucide-react';
import {
  Text,
  UNSTABLE_Toast as Toast,
  UNSTABLE_ToastContent as ToastContent,
  UNSTABLE_ToastQueue as ToastQueue,
  UNSTABLE_ToastRegion as ToastRegion,
} from 'react-aria-components';
import { Button, IconButton } from './Button.tsx';
import { errorText } from './messages.ts';
import { useWords } from './words.ts';

type Undo = () => Promise<unknown>;

const READ_MS = 5000;
const DECIDE_MS = 12_000;

const queue = new ToastQueue<{ text: string; isError?: boolean; undo?: Undo }>({ maxVisibleToasts: 3 });

export function toast(text: string, { undo }: { undo?: Undo } = {}) {
  queue.add({ text, undo }, { timeout: undo ? DECIDE_MS : READ_MS });
}

/** Runs an action, and shows its error as a toast. */
export function attempt(action: () => Promise<unknown>) {
  action().catch((error: unknown) => queue.add({ text: errorText(error), isError: true }, { timeout: DECIDE_MS }));
}

/** Runs the undo action of the newest visible toast. */
export function undoLatest(offer = queue.visibleToasts.find(({ content }) => content.undo)) {
  if (!offer?.content.undo) return;
  queue.close(offer.key);
  attempt(offer.content.undo);
}

export function Toasts() {
  const words = useWords();
  return (
    <ToastRegion queue={queue} className="ui-toasts">
      {({ toast: shown }) => (
        <Toast toast={shown} className="ui-toast">
          {shown.content.isError && <TriangleAlert aria-hidden className="invalid" />}
          <ToastContent className="grow">
            <Text slot="title">{shown.content.text}</Text>
          </ToastContent>
          {shown.content.undo && <Button onPress={() => undoLatest(shown)}>{words('undo')}</Button>}
          <IconButton slot="close" icon={X} label={words('close')} />
        </Toast>
      )}
    </ToastRegion>
  );
}
