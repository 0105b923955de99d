import { useEffect, useState } from 'react';
import { navigate } from 'wouter/use-browser-location';
import { DIALOG_SHORTCUT } from '../../shared/dialog.ts';
import { ListRow, Modal, undoLatest } from '../ui/index.ts';
import { IS_MAC, MODIFIER_LABEL } from '../ui/keyboard.ts';
import { useMessages } from './messages.ts';

const KEYS = [
  ['screen', ['1 … 9', `${MODIFIER_LABEL}1 … 9`]],
  ['search', ['/', `${MODIFIER_LABEL}F`]],
  ['settings', [`${MODIFIER_LABEL},`]],
  ['undo', [`${MODIFIER_LABEL}Z`]],
  ...(window.assent ? [['dialog', [IS_MAC ? '⌥⌘A' : DIALOG_SHORTCUT]] as const] : []),
  ['help', ['?']],
] as const;

const TAKES_TEXT = 'input:not([type=checkbox], [type=radio]), textarea, [contenteditable]';
/** Elements that use plain keys for type-ahead. */
const TYPE_AHEAD = '[role=menu], [aria-haspopup=listbox]';

/** Moves focus to the new screen, so that Tab continues there. */
function goToScreen(number: number) {
  document.querySelectorAll<HTMLElement>('.sidebar nav a')[number - 1]?.click();
  document.querySelector('main')?.focus();
}

function actionFor(event: KeyboardEvent, showHelp: () => void): (() => void) | undefined {
  if (event.altKey || event.defaultPrevented || document.querySelector('[role=dialog]')) return;
  const isIn = (selector: string) => event.target instanceof Element && event.target.closest(selector) !== null;
  const isTyping = isIn(TAKES_TEXT);
  const hasModifier = IS_MAC ? event.metaKey : event.ctrlKey;
  if (!hasModifier && (isTyping || isIn(TYPE_AHEAD))) return;
  if (/^[1-9]$/.test(event.key)) return () => goToScreen(Number(event.key));
  const search = document.querySelector<HTMLInputElement>('main input[type=search]');
  switch (hasModifier ? `Mod+${event.key}` : event.key) {
    case '/':
    case 'Mod+f':
      return search ? () => search.select() : undefined;
    case 'Mod+,':
      return () => navigate('/settings');
    case 'Mod+z':
      return isTyping ? undefined : undoLatest;
    case '?':
      return showHelp;
  }
}

/** Listens for the console's shortcuts, and lists them on `?`. */
export function Shortcuts() {
  const t = useMessages();
  const [isListed, setIsListed] = useState(false);
  useEffect(() => {
    function onKeyDown(event: KeyboardEvent) {
      const action = actionFor(event, () => setIsListed(true));
      if (!action) return;
      event.preventDefault();
      event.stopPropagation();
      action();
    }
    // Listen in the capture phase, since the controls stop their key events.
    window.addEventListener('keydown', onKeyDown, true);
    return () => window.removeEventListener('keydown', onKeyDown, true);
  }, []);

  if (!isListed) return null;
  return (
    <Modal title={t('shortcuts')} onClose={() => setIsListed(false)}>
      <ul className="ui-list">
        {KEYS.map(([name, keys]) => (
          <ListRow key={name} title={t(`shortcut.${name}`)}>
            {keys.map((key) => (
              <kbd key={key}>{key}</kbd>
            ))}
          </ListRow>
        ))}
      </ul>
    </Modal>
  );
}
