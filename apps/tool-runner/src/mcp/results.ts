import { Readable } from 'node:stream';
import type { CallToolResult, ReadResourceResult } from '@modelcontextprotocol/client';
import { MAX_BLOCKS, messageOf, type FileBlock, type ToolResult } from '@waggle/contracts';
import { someOf } from '../tools/wording.js';

type Resource = ReadResourceResult['contents'][number];

const EXTENSIONS: Record<string, string> = {
  plain: 'txt',
  markdown: 'md',
  mpeg: 'mp3',
  'octet-stream': 'bin',
};

export interface Handling {
  /** Of the source that its text becomes. */
  title: string;
  /** For a download that has no name of its own. */
  fileName: string;
  maxChars: number;
  redact: (text: string) => string;
  read: (uri: string) => Promise<ReadResourceResult>;
  store: (file: { name: string; content: Readable }) => Promise<FileBlock>;
}

interface Parts {
  texts: string[];
  files: { name: string; bytes: Buffer }[];
  notes: string[];
}

function named(stem: string, mimeType = 'application/octet-stream'): string {
  if (/\.\w{1,8}$/.test(stem)) return stem;
  const subtype = /\/(?:x-)?([\w-]{1,20})/.exec(mimeType)?.[1] ?? 'bin';
  return `${stem}.${Object.hasOwn(EXTENSIONS, subtype) ? EXTENSIONS[subtype] : subtype}`;
}

function addResource(parts: Parts, resource: Resource, { fileName, redact }: Handling): void {
  const stem = resource.uri.split(/[?#]/)[0]?.split('/').at(-1) || fileName;
  if ('blob' in resource) {
    const bytes = Buffer.from(resource.blob, 'base64');
    parts.files.push({ name: named(stem, resource.mimeType), bytes });
    return;
  }
  const bytes = Buffer.from(redact(resource.text));
  parts.files.push({ name: named(stem, resource.mimeType ?? 'text/plain'), bytes });
  parts.texts.push(resource.text);
}

/** A link is read through its server. Waggle fetches no address that a result names. */
async function partsOf({ content, structuredContent }: CallToolResult, how: Handling) {
  const parts: Parts = { texts: [], files: [], notes: [] };
  let linksLeft = MAX_BLOCKS;
  for (const item of content) {
    if (item.type === 'text') parts.texts.push(item.text);
    else if (item.type === 'resource') addResource(parts, item.resource, how);
    else if (item.type === 'resource_link') {
      parts.texts.push([item.name, item.uri, item.description].filter(Boolean).join(' - '));
      const linked = linksLeft-- > 0 ? await how.read(item.uri).catch(() => undefined) : undefined;
      linked?.contents.forEach((resource) => addResource(parts, resource, how));
    } else {
      const name = named(`${how.fileName}-${parts.files.length + 1}-${item.type}`, item.mimeType);
      parts.files.push({ name, bytes: Buffer.from(item.data, 'base64') });
    }
  }
  if (parts.texts.length === 0 && structuredContent !== undefined) {
    parts.texts.push(JSON.stringify(structuredContent));
  }
  return parts;
}

/** The call has run, so a download that cannot be stored must not make it look failed. */
async function downloadsOf({ files, notes }: Parts, { store }: Handling): Promise<FileBlock[]> {
  const blocks: FileBlock[] = [];
  for (const { name, bytes } of files.slice(0, MAX_BLOCKS)) {
    await store({ name, content: Readable.from([bytes]) }).then(
      (block) => blocks.push(block),
      (error: unknown) => notes.push(`${name} could not be kept: ${messageOf(error)}`),
    );
  }
  if (blocks.length > 0) {
    notes.push(`The person gets these downloads: ${someOf(blocks.map(({ name }) => name))}.`);
  }
  if (files.length > MAX_BLOCKS) {
    notes.push(`${files.length - MAX_BLOCKS} more files are past the limit of ${MAX_BLOCKS}.`);
  }
  return blocks;
}

/** Text becomes a source. Images, sound and resources become downloads. */
export async function resultOf(result: CallToolResult, how: Handling): Promise<ToolResult> {
  const parts = await partsOf(result, how);
  const whole = how.redact(parts.texts.join('\n\n'));
  const text = whole.slice(0, how.maxChars);
  if (text.length < whole.length) {
    parts.files.unshift({ name: `${how.fileName}.txt`, bytes: Buffer.from(whole) });
    parts.notes.push(`Only the first ${text.length} of its ${whole.length} characters are here.`);
  }
  const blocks = await downloadsOf(parts, how);
  const saying = (outcome: string) => [outcome, ...parts.notes].join(' ');
  if (result.isError) return { ok: false, text: saying(`The tool failed: ${text}`), blocks };
  const excerpts = text.trim() ? [{ title: how.title, text }] : [];
  return { ok: true, text: saying('The call succeeded.'), excerpts, blocks };
}
