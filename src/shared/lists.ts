/** `list.flatMap(each)` for the code that every decision runs. V8's own takes about ten times as long on a short list. */
export function flatMap<Item, Result>(
  list: readonly Item[],
  each: (item: Item, index: number) => Result | readonly Result[],
) {
  const results: Result[] = [];
  list.forEach((item, index) => {
    const result = each(item, index);
    if (!Array.isArray(result)) results.push(result as Result);
    else for (const inner of result) results.push(inner as Result);
  });
  return results;
}
