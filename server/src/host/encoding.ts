import { isUtf8 } from 'node:buffer';

export type Encoding = 'utf8' | 'utf16le' | 'utf16be' | 'latin1';

/** Text with its own line ends, and what is needed to give back the same bytes. */
export interface Decoded {
  raw: string;
  encoding: Encoding;
  bom: boolean;
}

/** Nothing for a binary file. Bytes that are not UTF-8 are read as Latin-1, which keeps every one of them. */
export function decode(bytes: Buffer): Decoded | undefined {
  const mark = bytes.length >= 2 ? bytes.readUInt16BE(0) : 0;
  if ((mark === 0xfffe || mark === 0xfeff) && bytes.length % 2 === 0) {
    const units = mark === 0xfeff ? Buffer.from(bytes).swap16() : bytes;
    const raw = units.toString('utf16le', 2);
    return raw.includes('\0') ? undefined : { raw, encoding: mark === 0xfeff ? 'utf16be' : 'utf16le', bom: true };
  }
  if (bytes.includes(0)) return undefined;
  if (!isUtf8(bytes)) return { raw: bytes.toString('latin1'), encoding: 'latin1', bom: false };
  const bom = mark === 0xefbb && bytes[2] === 0xbf;
  return { raw: bytes.toString('utf8', bom ? 3 : 0), encoding: 'utf8', bom };
}

export function encode({ raw, encoding, bom }: Decoded): Buffer {
  const text = bom ? `\uFEFF${raw}` : raw;
  return encoding === 'utf16be' ? Buffer.from(text, 'utf16le').swap16() : Buffer.from(text, encoding);
}
