import type { EventOf } from '@waggle/contracts';
import type { Source } from '@waggle/knowledge';
import { renderSource, type Message, type ModelRequest } from '@waggle/models';
import type { Prefix } from '../context/prefix.js';
import { DELETED } from '../prompts.js';

type Wording = Pick<EventOf<'question.asked'>, 'text' | 'sources'>;

/** Sources are stored apart from the question, so that a deleted file leaves none of its text. */
export function questionMessage({ text, sources = [] }: Wording, known: Map<string, Source>) {
  const shown = sources.flatMap(({ id, number, spans }) => {
    const source = known.get(id);
    if (!source) return [];
    const whole = source.text;
    const parts = whole && spans ? spans.map((span) => whole.slice(...span)).join('\n…\n') : whole;
    return renderSource({ ...source, number, text: parts ?? DELETED });
  });
  return { role: 'user', text: [text, ...shown].join('\n\n') } satisfies Message;
}

export function questionRequest({ system }: Prefix, message: Message, limit: number): ModelRequest {
  return { system, tools: [], messages: [message], maxOutputTokens: limit };
}
