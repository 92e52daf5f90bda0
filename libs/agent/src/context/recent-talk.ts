import { renumberMarkers } from '@waggle/knowledge';
import type { AgentState } from '../state/state.js';
import { liveEntries } from './live-entries.js';
import { openingWithin } from './size.js';

const RECENT_LINES = 8;

export interface TalkLine {
  speaker: 'Person' | 'Agent';
  text: string;
}

/** The last messages and answers. Numbers of earlier turns would mean other sources in this one. */
export function recentTalk(state: AgentState): TalkLine[] {
  const lines = liveEntries(state).flatMap(({ entry }): TalkLine | [] => {
    if (entry.kind === 'said') return entry.mail ? [] : { speaker: 'Person', text: entry.text };
    const text = renumberMarkers(entry.reply.text, () => undefined);
    return entry.calls.length === 0 ? { speaker: 'Agent', text } : [];
  });
  return lines.slice(-RECENT_LINES);
}

/** For a question to a model, within about so many tokens. */
export function talkAsText(lines: TalkLine[], tokens: number): string {
  const share = tokens / lines.length;
  return lines
    .map(({ speaker, text }) => `${speaker}: ${JSON.stringify(openingWithin(text, share))}`)
    .join('\n');
}
