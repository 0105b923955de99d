export const IS_MAC = navigator.userAgent.includes('Macintosh');
export const MODIFIER = IS_MAC ? 'Meta' : 'Control';
export const MODIFIER_LABEL = IS_MAC ? '⌘' : 'Ctrl+';

/** A search or a dry run waits this long for the next key. */
export const TYPING_PAUSE_MS = 200;
