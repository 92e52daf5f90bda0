import {
  ContentId,
  EVENT_VERSION,
  Excerpt,
  messageOf,
  RunEvent,
  WaggleError,
} from '@waggle/contracts';
import { contentsOf, partOf } from '@waggle/runs';
import { z } from 'zod';

const FORMAT = 'waggle-run';
const NOTICE =
  'This file holds a conversation up to one of its runs, with the contents of the files that were read in it. It holds no credentials of Waggle.';
const MAX_DEPTH = 200;

const Header = z.object({ format: z.literal(FORMAT), version: z.int() });

const Contents = z.object({
  title: z.string().max(1000),
  firstTurn: z.int().min(1).max(1_000_000_000),
  events: z.array(z.object({ runId: z.string(), event: RunEvent })).min(1),
  sources: z.array(
    Excerpt.omit({ fileId: true, start: true, fileIds: true }).extend({
      id: ContentId,
      text: z.string().optional(),
      page: z.int32().optional(),
    }),
  ),
  /** System prompts and tool lists. */
  parts: z.array(z.string()),
});

export type RunFile = z.infer<typeof Contents>;

export function formatRunFile(contents: RunFile): string {
  return JSON.stringify({ format: FORMAT, version: EVENT_VERSION, notice: NOTICE, ...contents });
}

function refuse(fault: string): never {
  throw new WaggleError('BAD_USER_INPUT', `This cannot be imported: ${fault}`);
}

function isTooDeep(value: unknown, depth = 0): boolean {
  if (typeof value !== 'object' || value === null) return false;
  return depth > MAX_DEPTH || Object.values(value).some((inner) => isTooDeep(inner, depth + 1));
}

function whole(file: RunFile): RunFile {
  const named = contentsOf(file);
  const parts = new Set(file.parts.map((content) => partOf(content).hash));
  const sources = new Set(file.sources.map(({ id }) => id));
  if (!named.parts.every((hash) => parts.has(hash))) refuse('a prompt is missing or was changed.');
  if (!named.sources.every((id) => sources.has(id))) refuse('a source is missing.');
  return file;
}

export function parseRunFile(text: string): RunFile {
  let json: unknown;
  try {
    json = JSON.parse(text);
  } catch (error) {
    refuse(`it is not JSON, or not whole (${messageOf(error)}).`);
  }

  const header = Header.safeParse(json);
  if (!header.success) refuse('it is not a run that Waggle exported.');
  if (header.data.version > EVENT_VERSION) refuse('a newer Waggle exported it. Upgrade this one.');
  if (isTooDeep(json)) refuse(`it nests deeper than ${MAX_DEPTH} levels.`);

  const contents = Contents.safeParse(json);
  if (contents.success) return whole(contents.data);
  const [issue] = contents.error.issues;
  return refuse(`it is damaged at ${issue?.path.join('.')} (${issue?.message}).`);
}
