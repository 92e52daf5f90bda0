import type { EventOf, Position } from '@waggle/contracts';
import { renumberMarkers } from '@waggle/knowledge';
import type { AgentState, Entry, Said } from '../state/state.js';
import type { Context } from './assembler.js';
import { isBefore, START, type Placed } from './live-entries.js';
import { openingWithin, sizeOfText } from './size.js';

/** Compacting well below the limit keeps the prompt's prefix stable for the calls that follow. */
const TARGET_SHARE = 0.6;
const DIGEST_SHARE = 0.15;
const LINE_TOKENS = 80;
/** What stands around a result that is cut short. */
const CLIP_TOKENS = 40;
/** Less of a result than this tells nothing. */
export const MIN_RESULT_TOKENS = 100;

export interface Fit {
  window: number;
  /** The tokens that messages may take up. */
  room: number;
  tokensWhenCleared(placed: Placed): number;
}

function after({ position }: Placed): Position {
  return { turn: position.turn, entry: position.entry + 1 };
}

function speakerOf({ mail, aside }: Said): string {
  if (mail) return `${mail.type} from ${mail.sender}`;
  return aside ? 'Waggle' : 'The person';
}

function lineFor(entry: Entry): string {
  const abridge = (text: string) => {
    const opening = openingWithin(text, LINE_TOKENS);
    const line = renumberMarkers(opening, () => undefined).replace(/\s+/g, ' ');
    return opening === text ? line.trim() : `${line.trim()}…`;
  };
  if (entry.kind === 'said') {
    const files = entry.files.map(({ name }) => ` (attached ${JSON.stringify(name)})`).join('');
    return `- ${speakerOf(entry)}: ${abridge(entry.text)}${files}`;
  }
  if (entry.calls.length === 0) return `- You: ${abridge(entry.reply.text)}`;
  const calls = entry.calls.map(
    ({ tool, arguments: written, result }) => `${tool}${result?.ok ? '' : ' (failed)'} ${written}`,
  );
  return `- You called: ${abridge(calls.join('; '))}`;
}

/** Keeps the first line, which tends to set the goal, and as many of the latest as fit. */
function digestOf(earlier: string, dropped: Entry[], tokens: number): string {
  const [first, ...rest] = [...earlier.split('\n'), ...dropped.map(lineFor)].filter(Boolean);
  if (!first) return '';
  const kept: string[] = [];
  let room = tokens - sizeOfText(first).tokens;
  for (const line of rest.reverse()) {
    room -= sizeOfText(line).tokens + 1;
    if (room < 0) break;
    kept.unshift(line);
  }
  return [openingWithin(first, tokens), ...kept].join('\n');
}

/**
 * How much of each result can be shown if the latest step is to stay. Nothing means that it fits as
 * it is, or that it would not even so.
 */
export function resultTokensToFit(
  state: AgentState,
  context: Context,
  fit: Fit,
): number | undefined {
  const { lastStep } = state.progress;
  const at = context.entries.findIndex(({ entry }) => entry === lastStep);
  const latest = context.entries[at];
  if (!latest || !lastStep?.calls.length) return undefined;

  const older = context.entries.slice(0, at).filter(({ pinned }) => !pinned);
  const staying = context.size.tokens - older.reduce((sum, { tokens }) => sum + tokens, 0);
  const growth = fit.room * DIGEST_SHARE - sizeOfText(state.compaction?.digest ?? '').tokens;
  const excess = staying + growth - fit.room;
  if (excess <= 0) return undefined;
  const shown = latest.tokens - fit.tokensWhenCleared(latest);
  const each = Math.floor((shown - excess) / lastStep.calls.length) - CLIP_TOKENS;
  return each >= MIN_RESULT_TOKENS ? each : undefined;
}

/**
 * Makes room without calling a model: first old tool results are left out, which stay readable,
 * and then the oldest entries give way to a digest. The latest step goes only as a last resort.
 */
export function compact(
  state: AgentState,
  context: Context,
  fit: Fit,
): EventOf<'context.compacted'> {
  let { clearedBefore = START, droppedBefore = START } = state.compaction ?? {};
  const digestTokens = Math.floor(fit.room * DIGEST_SHARE);
  const entries = context.entries.map((placed) => ({ ...placed }));
  const limitFor = ({ entry }: Placed) =>
    entry === state.progress.lastStep ? fit.room : fit.room * TARGET_SHARE;
  const isLatest = ({ entry }: Placed) => entry === state.progress.lastStep;

  let tokens = context.size.tokens;
  for (const placed of entries) {
    if (tokens <= limitFor(placed) || isLatest(placed)) break;
    if (placed.entry.kind !== 'step' || isBefore(placed.position, clearedBefore)) continue;
    const cleared = fit.tokensWhenCleared(placed);
    tokens -= placed.tokens - cleared;
    placed.tokens = cleared;
    clearedBefore = after(placed);
  }

  // The latest results will be left out in their turn, so nothing is dropped for good to spare them.
  const passing = Math.min(entries.find(isLatest)?.tokens ?? 0, fit.room) * (1 - TARGET_SHARE);
  const dropped: Entry[] = [];
  const earlierDigest = state.compaction?.digest ?? '';
  for (const placed of entries) {
    if (isBefore(placed.position, droppedBefore)) continue;
    const growth = dropped.length > 0 ? digestTokens - sizeOfText(earlierDigest).tokens : 0;
    if (tokens + growth <= Math.min(limitFor(placed) + passing, fit.room)) break;
    // The message in hand needs no line of its own while nothing after it is dropped.
    if (placed.pinned && placed === entries.at(-1)) break;
    dropped.push(placed.entry);
    droppedBefore = after(placed);
    if (!placed.pinned) tokens -= placed.tokens;
  }

  const digest = digestOf(earlierDigest, dropped, digestTokens);
  const { window } = fit;
  const children = state.children.length > 0 ? [...state.children] : undefined;
  return { type: 'context.compacted', clearedBefore, droppedBefore, digest, window, children };
}
