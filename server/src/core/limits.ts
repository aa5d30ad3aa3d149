const KB = 1024;
const MB = 1024 * KB;

export const LIMITS = {
  planBytes: 2 * MB,
  nesting: 64,
  // remark takes quadratic time on some long paragraphs, and on one list item or table of very many lines.
  paragraphLength: 16 * KB,
  sectionLength: 128 * KB,
  targetBytes: 64 * MB,
} as const;

export const kilobytes = (bytes: number): string => `${Math.ceil(bytes / KB)} KB`;

export const megabytes = (bytes: number): string => `${Number((bytes / MB).toFixed(1))} MB`;
