import { randomUUID } from 'node:crypto';
import type { ToolCall, ToolSpec } from '@waggle/contracts';
import { isObject, type JsonObject } from './json.js';
import { ownToolName } from './tool-names.js';
import type { Extra } from './wire.js';

interface Draft {
  id: string;
  name: string;
  arguments: string;
  extraContent?: unknown;
}

export function newCallId(): string {
  return `call_${randomUUID().replaceAll('-', '').slice(0, 24)}`;
}

/** Joins the fragments of streamed tool calls. */
export class ToolCallDrafts {
  private readonly drafts: Draft[] = [];
  private readonly byIndex = new Map<unknown, Draft>();

  /** Returns how many characters the fragment added. */
  add(fragment: JsonObject): number {
    const call = isObject(fragment.function) ? fragment.function : {};
    const id = typeof fragment.id === 'string' ? fragment.id : '';
    const name = typeof call.name === 'string' ? call.name : '';
    const written = isObject(call.arguments) ? JSON.stringify(call.arguments) : call.arguments;
    const more = typeof written === 'string' ? written : '';
    const { extra_content: extraContent } = fragment;

    const draft = this.draftFor(fragment.index ?? undefined, id, name);
    draft.id ||= id;
    draft.name ||= name;
    draft.arguments += more;
    if (extraContent) draft.extraContent = extraContent;
    const extraSize = extraContent ? JSON.stringify(extraContent).length : 0;
    return id.length + name.length + more.length + extraSize;
  }

  /** Ids that are missing or repeated are replaced, since each result must name its call. */
  finish(provider: string, offered: readonly ToolSpec[]): ToolCall[] {
    const used = new Set(['']);
    return this.drafts
      .filter((draft) => draft.name || draft.arguments)
      .map(({ id, name, arguments: written, extraContent }) => {
        const call: ToolCall = {
          id: used.has(id) ? newCallId() : id,
          tool: ownToolName(name, offered),
          arguments: written.trim() ? written : '{}',
        };
        used.add(id);
        if (extraContent) call.extra = { provider, extraContent } satisfies Extra;
        return call;
      });
  }

  /** Without an index, a new id starts a call; with no id either, a second name does. */
  private draftFor(index: unknown, id: string, name: string): Draft {
    const indexed = index !== undefined;
    const known = indexed ? this.byIndex.get(index) : this.drafts.at(-1);
    const otherId = id && known?.id && id !== known.id;
    const secondName = name && known?.name;
    const starts = indexed ? otherId && secondName : otherId || (!id && secondName);
    if (known && !starts) return known;

    const draft = { id: '', name: '', arguments: '' };
    this.drafts.push(draft);
    this.byIndex.set(index, draft);
    return draft;
  }
}
