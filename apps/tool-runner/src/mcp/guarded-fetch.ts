import { hostRule } from '@waggle/platform';
import { fetchThrough, guardedDispatcher } from '@waggle/platform/outgoing';

function limitedTo(maxBytes: number): TransformStream<Uint8Array, Uint8Array> {
  let bytes = 0;
  return new TransformStream({
    transform(chunk, stream) {
      bytes += chunk.length;
      if (bytes <= maxBytes) return stream.enqueue(chunk);
      stream.error(new Error(`Its answer has over ${maxBytes} bytes (WAGGLE_MCP_MESSAGE_BYTES).`));
    },
  });
}

/** Reaches public addresses, and the server's own host if an instance admin has allowed it. */
export function guardedFetch(url: URL, privateNetwork: boolean, maxBytes: number) {
  const own = privateNetwork ? hostRule(url.host) : undefined;
  const dispatcher = guardedDispatcher({ allowed: own ? [own] : [] });
  const send = fetchThrough(dispatcher);
  const fetch: typeof send = async (target, init) => {
    const response = await send(target, init);
    const { body, status, statusText, headers } = response;
    if (!body) return response;
    const kept = { status, statusText, headers: [...headers] };
    return new Response(body.pipeThrough(limitedTo(maxBytes)), kept);
  };
  return { fetch, close: () => dispatcher.destroy() };
}
