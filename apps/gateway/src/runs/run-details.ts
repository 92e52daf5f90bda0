import { Injectable } from '@nestjs/common';
import type { SourceRef } from '@waggle/contracts';
import { readBlock, Sources, type Source } from '@waggle/knowledge';
import { Approvals, Journal, type Approval, type Run } from '@waggle/runs';
import DataLoader from 'dataloader';
import type { ShownBlock } from './blocks/block.types.js';
import type * as types from './run.types.js';
import { summarise, SUMMARY_EVENTS, type Summary } from './summary.js';

/** The loaders outlive requests, so they only batch. */
const BATCH_ONLY = { cache: false };

/** What the fields of runs are resolved from, with one query per kind for a whole page of runs. */
@Injectable()
export class RunDetails {
  private readonly summaries = new WeakMap<Run, Promise<Summary>>();

  private readonly trees = new DataLoader(async (runs: readonly Run[]) => {
    const trees = await this.journal.ofTrees([...runs], SUMMARY_EVENTS);
    return runs.map(({ rootId }) => trees.get(rootId) ?? []);
  }, BATCH_ONLY);

  private readonly pending = new DataLoader(async (rootIds: readonly string[]) => {
    const approvals = await this.approvals.pendingInTrees([...rootIds]);
    return rootIds.map((id) => approvals.filter(({ rootId }) => rootId === id));
  }, BATCH_ONLY);

  private readonly stored = new DataLoader(
    async (keys: readonly { conversationId: string; id: string }[]) => {
      const found = new Map<string, Source>();
      for (const conversationId of new Set(keys.map((key) => key.conversationId))) {
        const ids = keys.filter((key) => key.conversationId === conversationId).map(({ id }) => id);
        for (const source of await this.sources.get(conversationId, [...new Set(ids)])) {
          found.set(`${conversationId} ${source.id}`, source);
        }
      }
      return keys.map(({ conversationId, id }) => found.get(`${conversationId} ${id}`));
    },
    BATCH_ONLY,
  );

  constructor(
    private readonly journal: Journal,
    private readonly approvals: Approvals,
    private readonly sources: Sources,
  ) {}

  summary(run: Run): Promise<Summary> {
    const summary =
      this.summaries.get(run) ?? this.trees.load(run).then((tree) => summarise(run.id, tree));
    this.summaries.set(run, summary);
    return summary;
  }

  async pendingApprovals(run: Run): Promise<Approval[]> {
    const approvals = await this.pending.load(run.rootId);
    return approvals.filter(({ agent }) => `${agent}/`.startsWith(`${run.agent}/`));
  }

  async block(conversationId: string, id: string): Promise<ShownBlock> {
    const stored = await this.stored.load({ conversationId, id });
    return readBlock(stored?.text) ?? { type: 'deleted', was: stored?.title ?? '' };
  }

  async source(conversationId: string, ref: SourceRef, carried = false): Promise<types.Source> {
    const source = await this.stored.load({ conversationId, id: ref.id });
    return { title: 'Deleted', ...source, number: ref.number, carried };
  }
}
