/** The wall clock, except that it never runs backwards: setting it back must not lengthen a grant. */
export function steadyClock(wall = Date.now, elapsed = () => performance.now()): () => number {
  let offset = -Infinity;
  return () => {
    const sinceStart = elapsed();
    offset = Math.max(offset, wall() - sinceStart);
    return Math.floor(sinceStart + offset);
  };
}
