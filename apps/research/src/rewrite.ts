import { sizeOfText, type AgentRun, type Wait } from '@waggle/agent';
import type { Citation, Span } from '@waggle/contracts';
import { z } from 'zod';
import { askFor, isPending } from './ask-for.js';
import { passagesFor } from './findings.js';
import { REWRITE, sections } from './prompts.js';

/** Of the window. The rewrites take as much again, and any further claims stay marked. */
const STATEMENTS_SHARE = 0.2;

const Rewrites = z.object({
  rewrites: z.array(z.object({ id: z.coerce.number(), text: z.string().trim() })),
});

interface Doubted {
  place: Span;
  citations: Citation[];
}

/** The claims that some citation of theirs fails, in order. */
function doubtedIn(citations: Citation[]): Doubted[] {
  const claims = new Map<number, Doubted>();
  for (const citation of citations) {
    const claim = claims.get(citation.place[0]) ?? { place: citation.place, citations: [] };
    claim.citations.push(citation);
    claims.set(citation.place[0], claim);
  }
  return [...claims.values()]
    .filter((claim) => claim.citations.some(({ verdict }) => verdict === 'UNSUPPORTED'))
    .sort((a, b) => a.place[0] - b.place[0]);
}

function faultOf({ number, reason, offending }: Citation): string {
  if (reason === 'DANGLING') return `There is no source [${number}].`;
  return offending ? `No cited source holds ${offending}.` : `[${number}] does not support it.`;
}

/** A claim that gets no rewrite stays as it is, and so is marked in the answer. */
export function withRewrites(draft: string, places: Span[], texts: (string | undefined)[]) {
  let text = '';
  let copied = 0;
  let rewritten = 0;
  places.forEach(([start, end], index) => {
    const rewrite = texts[index];
    if (!rewrite || start < copied || rewrite === draft.slice(start, end)) return;
    text += draft.slice(copied, start) + rewrite;
    copied = end;
    rewritten += 1;
  });
  return { text: text + draft.slice(copied), rewritten };
}

export async function rewriteUnsupported(
  agent: AgentRun,
  draft: string,
  citations: Citation[],
): Promise<{ text: string; rewritten: number } | Wait | undefined> {
  const all = doubtedIn(citations);
  const { contextTokens, maxOutputTokens } = agent.model.info;
  let room = Math.min(contextTokens * STATEMENTS_SHARE, maxOutputTokens);
  const statements = all
    .map(({ place, citations }, index) => {
      const faults = citations.filter(({ verdict }) => verdict === 'UNSUPPORTED').map(faultOf);
      const fault = [...new Set(faults)].join(' ');
      return JSON.stringify({ id: index + 1, text: draft.slice(...place), fault });
    })
    .filter((statement) => (room -= sizeOfText(statement).tokens) >= 0);
  if (statements.length === 0) return { text: draft, rewritten: 0 };

  const doubted = all.slice(0, statements.length);
  const asked = await askFor(
    agent,
    {
      key: 'rewrite',
      goal: 'Rewrite unsupported claims',
      purpose: 'default',
      system: REWRITE,
      text: sections({ Statements: statements.join('\n') }),
      sources: passagesFor(
        doubted.flatMap((claim) => claim.citations),
        agent.model,
      ),
    },
    Rewrites,
  );
  if (isPending(asked)) return asked;
  const rewrites = 'value' in asked ? asked.value.rewrites : [];
  const texts = doubted.map((_, index) => rewrites.find(({ id }) => id === index + 1)?.text);
  return withRewrites(
    draft,
    doubted.map(({ place }) => place),
    texts,
  );
}
