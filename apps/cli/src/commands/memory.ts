import { allPages, type Api } from '../api/api.js';
import { withApi, withSession, type SessionOptions } from '../api/session.js';
import {
  AcceptMemoryProposalDocument,
  CreateMemoryDocument,
  DeleteMemoryDocument,
  DismissMemoryProposalDocument,
  MemoryEntriesDocument,
  MemoryProposalsDocument,
  MemoryRevisionsDocument,
  RestoreMemoryDocument,
  UpdateMemoryDocument,
  type MemoryEntryFragment,
  type MemoryKind,
} from '../generated/graphql.js';
import { print, printJson, progress } from '../output.js';

interface Options extends SessionOptions {
  json?: boolean;
  kind?: MemoryKind;
  due?: string;
}

type Changing = Options & { revision: number };
type Shown = Pick<MemoryEntryFragment, 'kind' | 'text'> & Partial<MemoryEntryFragment>;

function describe(entry: Shown, ...more: string[]): string {
  const { id, revision, kind, owner, dueOn, text } = entry;
  const facts = [
    id,
    revision && `revision ${revision}`,
    kind.toLowerCase().replace('_', '-'),
    owner && `owner ${owner}`,
    dueOn && `due ${dueOn}`,
    ...(['done', 'pinned', 'deleted'] as const).filter((flag) => entry[flag]),
    ...more,
  ];
  return `${facts.filter(Boolean).join('  ')}\n${text.replace(/^/gm, '  ')}`;
}

function show<Item extends Shown>(
  items: Item[],
  { json }: Options,
  line = (each: Item) => describe(each),
) {
  if (json) printJson(items);
  else if (items.length === 0) progress('There are none.');
  else print(items.map(line).join('\n\n'));
}

function showChanged({ entry }: { entry: MemoryEntryFragment }, { json }: Options): void {
  if (json) printJson(entry);
  else print(describe(entry));
}

function changed(options: Options, send: (api: Api) => Promise<{ entry: MemoryEntryFragment }>) {
  return withApi(async (api) => showChanged(await send(api), options));
}

export function list(words: string[], options: Options & { deleted?: boolean; limit: number }) {
  return withSession(options, async ({ api, workspaceId }) => {
    const { kind, deleted, limit } = options;
    const variables = { workspaceId, query: words.join(' '), filter: { kind, deleted } };
    const load = async (after: string | null) =>
      (await api.request(MemoryEntriesDocument, { ...variables, after })).memoryEntries;
    show(await allPages(load, limit), options);
  });
}

export function add(text: string, options: Options): Promise<void> {
  return withSession(options, async ({ api, workspaceId }) => {
    const { due: dueOn, kind = dueOn ? 'FOLLOW_UP' : 'FACT' } = options;
    const input = { kind, text, dueOn };
    showChanged(await api.once(CreateMemoryDocument, { workspaceId, input }), options);
  });
}

export function edit(id: string, options: Changing & { text?: string; done?: boolean }) {
  const { revision, text, kind, due: dueOn, done } = options;
  const patch = { text, kind, dueOn, done };
  return changed(options, (api) => api.once(UpdateMemoryDocument, { id, revision, patch }));
}

export function remove(id: string, options: Changing): Promise<void> {
  const { revision } = options;
  return changed(options, (api) => api.once(DeleteMemoryDocument, { id, revision }));
}

export function restore(id: string, options: Changing & { to?: number }): Promise<void> {
  const { revision, to } = options;
  return changed(options, (api) => api.once(RestoreMemoryDocument, { id, revision, to }));
}

export function history(id: string, options: Options): Promise<void> {
  return withApi(async (api) => {
    const revisions = await allPages(
      async (after) => (await api.request(MemoryRevisionsDocument, { id, after })).memoryRevisions,
    );
    show(revisions, options, (each) =>
      describe(each, `${each.action.toLowerCase()} by ${each.author}`, each.at),
    );
  });
}

export function proposals(options: Options): Promise<void> {
  return withSession(options, async ({ api, workspaceId }) => {
    const load = async (after: string | null) =>
      (await api.request(MemoryProposalsDocument, { workspaceId, after })).memoryProposals;
    show(await allPages(load), options);
  });
}

export function accept(id: string, options: Options): Promise<void> {
  return changed(options, (api) => api.once(AcceptMemoryProposalDocument, { id }));
}

export function dismiss(id: string): Promise<void> {
  return withApi(async (api) => {
    await api.once(DismissMemoryProposalDocument, { id });
    progress('Dismissed.');
  });
}
