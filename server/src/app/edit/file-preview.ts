import { decode } from '../../host/encoding';

/** Two texts for a diff view. No file is the empty text. */
export interface FilePreview {
  path: string;
  before: string;
  after: string;
}

const shown = (bytes?: Buffer): string =>
  bytes ? (decode(bytes)?.raw ?? `A binary file of ${bytes.length} bytes.\n`) : '';

export const previewOf = (path: string, before?: Buffer, after?: Buffer): FilePreview => ({
  path,
  before: shown(before),
  after: shown(after),
});
