import { json } from 'node:stream/consumers';
import type { Parcel } from '@waggle/contracts';
import type { Blobs } from '../blobs/blobs.js';
import { newId } from '../database/values.js';
import type { Bus } from './bus.js';

/** Room for the envelope around a reply. */
const ENVELOPE_BYTES = 1024;

export function fitsReply(bus: Bus, text: string): boolean {
  return Buffer.byteLength(text) <= bus.maxBytes - ENVELOPE_BYTES;
}

/** A reply of any size. One that a message cannot hold goes through a blob. */
export async function pack<Reply>(bus: Bus, blobs: Blobs, reply: Reply): Promise<Parcel<Reply>> {
  const text = JSON.stringify(reply);
  if (fitsReply(bus, text)) return reply;
  const blob = `results/${newId()}`;
  await blobs.put(blob, text);
  return { blob };
}

export async function unpack<Reply extends object>(
  blobs: Blobs,
  parcel: Parcel<Reply>,
): Promise<Reply> {
  if (!('blob' in parcel)) return parcel;
  const reply = (await json(await blobs.get(parcel.blob))) as Reply;
  await blobs.delete(parcel.blob);
  return reply;
}
