const MB = 1024 * 1024;

export const LIMITS = { planBytes: 2 * MB, nesting: 64, targetBytes: 64 * MB } as const;

export const megabytes = (bytes: number): string => `${Number((bytes / MB).toFixed(1))} MB`;
