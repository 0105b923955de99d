/** A question cannot be answered sooner than this after it appears: longer than a double click or a glance. */
export const QUIET_MS = 600;

/** Not Ctrl+Alt, which types letters on many keyboards. Super is ⌘ on a Mac. */
export const DIALOG_SHORTCUT = 'Super+Alt+A';
