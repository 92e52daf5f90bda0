import { Injectable } from '@nestjs/common';
import type { ToolRequest, ToolResult } from '@waggle/contracts';
import { MEMORY_KINDS, MemoryProposals } from '@waggle/knowledge';
import { z } from 'zod';
import type { Tool } from '../tools/tool.js';

const input = z.strictObject({
  kind: z.enum(MEMORY_KINDS),
  text: z.string(),
  due: z.string().optional().describe('YYYY-MM-DD, for a follow_up'),
});

/** It counts as `read`: a proposal changes nothing for anyone until its person accepts it. */
@Injectable()
export class ProposeMemory implements Tool<typeof input> {
  readonly name = 'propose_memory';
  readonly description = 'Propose a lasting, self-contained note for the team. The user decides.';
  readonly input = input;
  readonly risk = 'read';
  readonly repeatable = true;

  constructor(private readonly proposals: MemoryProposals) {}

  async run({ kind, text, due }: z.output<typeof input>, call: ToolRequest): Promise<ToolResult> {
    const { status } = await this.proposals.propose(call, { kind, text, dueOn: due || null });
    if (status !== 'pending') return { ok: true, text: `The user has already ${status} this.` };
    return { ok: true, text: 'Proposed. It is not saved unless the user accepts it.' };
  }
}
