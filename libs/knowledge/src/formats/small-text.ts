import { isUtf8 } from 'node:buffer';

/** `decodeText` for a service's own process, which UTF-8 spares the detector's 70 MB. */
export async function decodeSmallText(bytes: Buffer): Promise<string> {
  if (isUtf8(bytes) && !bytes.includes(0)) {
    return new TextDecoder().decode(bytes).replace(/\r\n?/g, '\n');
  }
  return (await import('./text.js')).decodeText(bytes);
}
