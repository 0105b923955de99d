/** The parser for an option that may be given several times. */
export const collect = (value: string, earlier: string[] = []) => [...earlier, value];
