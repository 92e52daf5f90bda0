import { t } from 'i18next';
import { describeRefusal } from './errors.js';

/** Posts a body and gives the id of what the server made of it. Unlike fetch, it tells progress. */
export function upload(
  url: string,
  body: FormData | Blob,
  options: { onProgress?: (share: number) => void; signal?: AbortSignal } = {},
): Promise<string> {
  return new Promise<string>((resolve, reject) => {
    const request = new XMLHttpRequest();
    request.open('POST', url);
    request.upload.onprogress = (event) => options.onProgress?.(event.loaded / event.total);
    request.onerror = request.onabort = () => reject(new Error(t('errors.unreachable')));
    request.onload = () => {
      if (request.status < 300) resolve(request.responseText);
      else reject(new Error(describeRefusal(request.status, request.responseText)));
    };
    options.signal?.addEventListener('abort', () => request.abort());
    request.send(body);
  }).then((reply) => (JSON.parse(reply) as { id: string }).id);
}
