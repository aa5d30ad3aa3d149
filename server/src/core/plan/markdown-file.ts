export const isMarkdown = (path: string): boolean => /\.(?:md|markdown)$/i.test(path);

/** The start of the day that a name such as `2026-03-04-cart.md` gives, in seconds. */
export const dateInName = (path: string): number | undefined =>
  Date.parse(/(?:19|20)\d\d-\d\d-\d\d(?=[^/]*$)/.exec(path)?.[0] ?? '') / 1000 || undefined;
