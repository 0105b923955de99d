import { QUIET_MS } from '../../shared/dialog.ts';

/** `data-row` marks any other row. A change of its value means that it now stands for something else. */
const ROWS = '.ui-list > li, .ui-toast, [data-row]';
const LEAST_MOVE_PX = 8;

interface Place {
  x: number;
  y: number;
  subject: string | null;
}

function placeOf(row: Element): Place {
  const { x, y } = row.getBoundingClientRect();
  return { x, y, subject: row.getAttribute('data-row') };
}

const isSamePlace = (before: Place | undefined, now: Place) =>
  before?.subject === now.subject && Math.hypot(now.x - before.x, now.y - before.y) < LEAST_MOVE_PX;

/** Marks each row that has just appeared or moved, so that a click meant for another row does not reach its controls. */
export function guardMovedRows() {
  const places = new WeakMap<Element, Place>();
  const timers = new WeakMap<Element, number>();

  function mark(row: Element) {
    clearTimeout(timers.get(row));
    row.toggleAttribute('data-moved', true);
    const unmark = () => row.removeAttribute('data-moved');
    timers.set(row, window.setTimeout(unmark, QUIET_MS));
  }

  /** Returns the rows that are not where they last were. */
  const measure = () =>
    [...document.querySelectorAll(ROWS)].filter((row) => {
      const [before, now] = [places.get(row), placeOf(row)];
      places.set(row, now);
      return !isSamePlace(before, now);
    });

  const changes = { subtree: true, childList: true, characterData: true, attributeFilter: ['data-row'] };
  new MutationObserver(() => measure().forEach(mark)).observe(document.body, changes);
  // Scrolling and resizing are the person's own doing, so they only update the places.
  for (const type of ['scroll', 'resize']) addEventListener(type, measure, { capture: true, passive: true });
}
