import { createParser } from 'eventsource-parser';
import { ModelError } from '../model.js';
import { Refusal } from './failures.js';
import { isObject, parseJson, type JsonObject } from './json.js';

/** JSON may spend six characters on one, and each chunk has its envelope. */
const WIRE_FACTOR = 7;

export interface ChunkReader {
  /** Returns true once the provider has said that nothing more will come. */
  feed(text: string): boolean;
  end(): void;
}

export function tooLarge(maxChars: number): ModelError {
  const message = `The model's reply passed ${maxChars} characters (WAGGLE_MODEL_MAX_REPLY_CHARS).`;
  return new ModelError('permanent', message, { accepted: true });
}

/** Turns a response body into chunks. A plain JSON body is one chunk. */
export function chunkReader(
  contentType: string,
  maxChars: number,
  onChunk: (chunk: JsonObject) => void,
): ChunkReader {
  let unread = 0;
  let done = false;
  let whole = '';

  function read(data: string): void {
    unread = 0;
    if (done) return;
    done = data.startsWith('[DONE]');
    if (done || !data.trim()) return;
    const chunk = parseJson(data);
    if (Array.isArray(chunk)) throw new Refusal(chunk);
    if (!isObject(chunk)) throw new Refusal('a reply that is not valid JSON');
    onChunk(chunk);
  }

  const events = createParser({
    onEvent({ event, data }) {
      if (event === 'error') throw new Refusal(parseJson(data) ?? data);
      if (event !== 'ping') read(data);
    },
    // Older llama.cpp builds send an `error:` line in place of `data:`.
    onError({ field, value = '' }) {
      if (field === 'error') throw new Refusal(parseJson(value) ?? value);
    },
  });
  const isPage = contentType.includes('text/html');
  const streamed = !isPage && !contentType.includes('application/json');

  return {
    feed(text) {
      unread += text.length;
      if (streamed) events.feed(text);
      else whole += text;
      if (unread > maxChars * WIRE_FACTOR) throw tooLarge(maxChars);
      return done;
    },
    end() {
      if (isPage) throw new Refusal('a web page', 200);
      // The last event may lack the blank line that ends it.
      if (streamed) events.feed('\n\n');
      else read(whole);
    },
  };
}
