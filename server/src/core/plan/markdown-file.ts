export const isMarkdown = (path: string): boolean => /\.(?:md|markdown)$/i.test(path);
