import { Injectable } from '@nestjs/common';
import { roleIn, type Caller } from '@waggle/access';
import { Attachments, Sources } from '@waggle/knowledge';
import { ModelDirectory } from '@waggle/models';
import { newId, storable } from '@waggle/platform';
import {
  contentsOf,
  copyOf,
  cutBefore,
  Journal,
  partOf,
  Parts,
  storeCopy,
  Transactions,
  type Run,
} from '@waggle/runs';
import { RunAccess } from '../run-access.js';
import { checkWritable, Turns } from '../turns.js';
import type { RunFile } from './run-file.js';

export interface Fork {
  runId: string;
  stepId: string;
  text?: string | null;
  model?: string | null;
}

/** Copies of runs: to a file, from a file, and into a fork. */
@Injectable()
export class Transfers {
  constructor(
    private readonly access: RunAccess,
    private readonly turns: Turns,
    private readonly journal: Journal,
    private readonly parts: Parts,
    private readonly sources: Sources,
    private readonly attachments: Attachments,
    private readonly transactions: Transactions,
    private readonly models: ModelDirectory,
  ) {}

  /** The earlier turns come too, because the run's requests were made of them. */
  async export(caller: Caller, runId: string): Promise<RunFile> {
    const run = await this.access.run(caller, runId);
    const { title } = await this.access.conversation(caller, run.conversationId);
    const history = await this.journal.throughTurn(run.conversationId, run.turn);
    const excerpt = {
      firstTurn: history[0]?.turn ?? run.turn,
      events: history.map(({ runId, event }) => ({ runId, event })),
    };
    const named = contentsOf(excerpt);
    const parts = await this.parts.get(run.workspaceId, named.parts);
    const sources = await this.sources.get(run.conversationId, named.sources);
    return { title, ...excerpt, sources, parts: parts.map(({ content }) => content) };
  }

  /** Gives the id of the file's last root run. */
  async import(caller: Caller, workspaceId: string, file: RunFile): Promise<string> {
    const copy = copyOf(file);
    const conversationId = newId();
    for (const content of file.parts) await this.parts.put(workspaceId, partOf(storable(content)));
    await this.transactions.run(async ({ sql }) => {
      const owner = { workspaceId, ownerId: caller.id };
      await storeCopy(
        sql,
        { id: conversationId, ...owner, title: file.title, imported: true, swarm: 'OFF' },
        copy,
      );
      await this.sources.store(sql, { workspaceId, conversationId }, file.sources);
    });
    return copy.runs.findLast(({ parentId }) => !parentId)?.id ?? '';
  }

  async fork(caller: Caller, { runId, stepId, text, model }: Fork): Promise<Run> {
    const origin = await this.access.run(caller, runId);
    roleIn(caller, origin.workspaceId, 'MEMBER');
    const conversation = await this.access.conversation(caller, origin.conversationId);
    checkWritable(conversation);
    if (text != null) this.turns.checkText(text);
    if (model) await this.models.check(model);

    const history = await this.journal.throughTurn(conversation.id, origin.turn);
    const { excerpt, queued, replaces } = cutBefore(history, Number(stepId), text != null);

    const place = { workspaceId: origin.workspaceId, personId: caller.id, conversationId: newId() };
    const turn = this.turns.newTurn(place, {
      opensFork: true,
      text: text ?? undefined,
      files: replaces ? queued.files : undefined,
      mode: queued.mode === 'CHAT' ? queued.mode : undefined,
      swarm: this.turns.swarmOf(conversation.swarm),
      searchFirst: replaces ? queued.searchFirst : undefined,
      warrant: await this.turns.warrantFor(
        caller,
        origin.workspaceId,
        queued.warrant.profile?.id,
        queued.warrant,
      ),
      model: model || queued.model,
    });
    const fileIds = history
      .flatMap(({ event }) => (event.type === 'run.queued' && event.files) || [])
      .map(({ id }) => id);
    const sources = await this.sources.get(conversation.id, contentsOf(excerpt).sources);
    return this.transactions.run(async (changes) => {
      const { sql } = changes;
      await storeCopy(
        sql,
        { ...conversation, id: place.conversationId, ownerId: caller.id },
        // The turn that is cut goes on in the next, and nobody has stopped it.
        copyOf(excerpt, 'COMPLETED'),
      );
      await this.sources.store(sql, place, sources);
      await this.attachments.copy(sql, conversation.id, place, fileIds);
      return changes.open(turn);
    });
  }
}
