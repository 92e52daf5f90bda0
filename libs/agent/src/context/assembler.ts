import { renumberMarkers, type Source } from '@waggle/knowledge';
import type { Message, NumberedExcerpt } from '@waggle/models';
import {
  clearedResult,
  closingInstruction,
  DELETED,
  digestIntroduction,
  GO_ON,
  NO_RESULT,
  RESULT_GONE,
} from '../prompts.js';
import type { AgentState, Call, Said, Step } from '../state/state.js';
import { envelopeText, swarmNote } from '../swarm/prompts.js';
import { clip, type Content } from './clip.js';
import {
  callsOf,
  findResult,
  isBefore,
  liveEntries,
  resultName,
  sourcesOf,
  START,
  type Placed,
} from './live-entries.js';
import { sizeOfMessage, total, type Size } from './size.js';

/** The share of the window that the results of one step may fill together. */
const STEP_SHARE = 0.35;
/** A result shorter than this is not worth replacing with a note. */
const SHORT_RESULT = 200;

interface Block {
  messages: Message[];
  size: Size;
}

export interface Context extends Block {
  entries: (Placed & { tokens: number })[];
}

function blockOf(messages: Message[]): Block {
  return { messages, size: total(messages.map(sizeOfMessage)) };
}

/**
 * Turns an agent's state into the messages of its next model call. The same events always give
 * the same messages, so a past request can be rebuilt. Each entry is converted only once.
 */
export class Assembler {
  private readonly sources = new Map<string, Source>();
  private blocks = new Map<object, Block>();
  private blocksHoldFor: unknown[] = [];

  constructor(
    private readonly state: AgentState,
    private readonly loadSources: (ids: string[]) => Promise<Source[]>,
  ) {}

  remember(sources: Source[]): void {
    for (const source of sources) this.sources.set(source.id, source);
  }

  async sourcesWithIds(ids: string[]): Promise<Map<string, Source>> {
    const missing = ids.filter((id) => !this.sources.has(id));
    if (missing.length > 0) this.remember(await this.loadSources([...new Set(missing)]));
    return this.sources;
  }

  async assemble(): Promise<Context> {
    const { compaction, progress } = this.state;
    const holdFor = [compaction, progress.prompt];
    if (holdFor.some((part, index) => part !== this.blocksHoldFor[index])) this.blocks = new Map();
    this.blocksHoldFor = holdFor;

    const live = liveEntries(this.state);
    await this.convert(live.filter(({ entry }) => !this.blocks.has(entry)));
    const own = live.map(({ entry }) => this.blocks.get(entry) ?? blockOf([]));

    const opening = compaction?.digest ? [digestIntroduction(compaction.digest)] : [];
    const closing = progress.closing ? [closingInstruction(progress.closing.reason)] : [];
    if (!progress.closing && own.at(-1)?.messages.at(-1)?.role === 'assistant') closing.push(GO_ON);
    const fromWaggle = (text: string) => blockOf([{ role: 'user', text }]);
    const blocks = [...opening.map(fromWaggle), ...own, ...closing.map(fromWaggle)];
    const note = swarmNote(this.state);
    if (note) {
      // It changes with the roster, so it stands after the earlier turns, whose cache then holds.
      const earlier = live.filter(({ record }) => record !== this.state.current).length;
      blocks.splice(opening.length + earlier, 0, fromWaggle(note));
    }

    return {
      messages: blocks.flatMap(({ messages }) => messages),
      size: total(blocks.map(({ size }) => size)),
      entries: live.map((placed, index) => ({ ...placed, tokens: own[index]?.size.tokens ?? 0 })),
    };
  }

  /** What `assemble` would give if the window had this size. */
  assembleFor(window: number): Promise<Context> {
    const state = { ...this.state, progress: { ...this.state.progress, window } };
    const trial = new Assembler(state, this.loadSources);
    trial.remember([...this.sources.values()]);
    return trial.assemble();
  }

  /** The size of an entry once its tool results are left out. */
  tokensWhenCleared(placed: Placed): number {
    return blockOf(this.messagesOf(placed, true, new Map())).size.tokens;
  }

  private async convert(fresh: Placed[]): Promise<void> {
    const clearedBefore = this.state.compaction?.clearedBefore ?? START;
    const isCleared = ({ position }: Placed) => isBefore(position, clearedBefore);
    const shown = fresh
      .filter((placed) => !isCleared(placed))
      .flatMap(({ entry }) => callsOf(entry));
    const refs = shown.flatMap((call) => sourcesOf(this.contentCall(call)));
    const profiles = fresh
      .flatMap(({ entry }) => (entry.kind === 'said' ? entry.files : []))
      .flatMap(({ id }) => this.state.readFiles.get(id)?.profile ?? []);
    await this.sourcesWithIds([...refs.map(({ id }) => id), ...profiles]);

    const numberOf = new Map([...this.state.current.numbers].map(([number, id]) => [id, number]));
    for (const placed of fresh) {
      const messages = this.messagesOf(placed, isCleared(placed), numberOf);
      this.blocks.set(placed.entry, blockOf(messages));
    }
  }

  private messagesOf(placed: Placed, cleared: boolean, numberOf: Map<string, number>): Message[] {
    const { entry, record } = placed;
    if (entry.kind === 'said') return [this.userMessage(entry, placed, numberOf)];

    const renumber = (text: string) =>
      record === this.state.current
        ? text
        : renumberMarkers(text, (number) => numberOf.get(record.numbers.get(number) ?? ''));
    const { text, thinking, toolCalls, extra } = entry.reply;
    const results = entry.calls.map((call): Message => {
      const name = resultName(record.turn, call);
      const content = cleared
        ? clearedContent(name, call)
        : this.shownContent(name, call, entry, numberOf);
      return {
        role: 'tool',
        callId: call.id,
        tool: call.tool,
        ok: call.result?.ok ?? false,
        text: call.since ? renumber(content.text) : content.text,
        sources: content.sources,
      };
    });
    const said = { text: renumber(text.trimStart()), thinking, toolCalls, extra };
    return [{ role: 'assistant', ...said }, ...results];
  }

  private userMessage(said: Said, placed: Placed, numberOf: Map<string, number>): Message {
    const { mail } = said;
    if (mail) {
      const idOf = (number: number) => mail.cites?.find((ref) => ref.number === number)?.id ?? '';
      const payload = renumberMarkers(mail.payload, (number) => numberOf.get(idOf(number)));
      return { role: 'user', text: envelopeText({ ...mail, payload }) };
    }
    const mentions = placed.position.entry === 0 ? placed.record.mentions : [];
    const text = renumberMarkers(said.text, (number) => {
      const mention = mentions.find((each) => each.number === number);
      return mention ? numberOf.get(mention.id) : number;
    });
    const files = said.files.map(({ id, name }) => {
      const outcome = this.state.readFiles.get(id);
      const profile = outcome?.profile && (this.sources.get(outcome.profile)?.text ?? DELETED);
      return { name, pageCount: outcome?.pageCount, error: outcome?.error, profile };
    });
    return { role: 'user', text, files };
  }

  /** The call whose result holds the content: itself, or the one that it reads on in. */
  private contentCall(call: Call): Call | undefined {
    const continues = call.result?.continues;
    return continues ? findResult(this.state, continues.result) : call;
  }

  private shownContent(
    name: string,
    call: Call,
    step: Step,
    numberOf: Map<string, number>,
  ): Content {
    if (!call.result) return { text: NO_RESULT, sources: [] };
    const result = this.contentCall(call)?.result;
    if (!result) return { text: RESULT_GONE, sources: [] };

    const sources = (result.sources ?? []).flatMap(({ id }): NumberedExcerpt[] => {
      const [source, number] = [this.sources.get(id), numberOf.get(id)];
      return source && number ? [{ ...source, text: source.text ?? DELETED, number }] : [];
    });
    const { prompt, window } = this.state.progress;
    const share = Math.floor((window * STEP_SHARE) / step.calls.length);
    const tokens = Math.min(prompt?.resultTokens ?? share, share);
    const { result: shownName = name, offset = 0 } = call.result.continues ?? {};
    return clip(shownName, { text: result.text, sources }, offset, tokens);
  }
}

function clearedContent(name: string, { result }: Call): Content {
  if (!result) return { text: NO_RESULT, sources: [] };
  const isShort = !result.sources && !result.continues && result.text.length < SHORT_RESULT;
  return {
    text: isShort ? result.text : clearedResult(result.continues?.result ?? name),
    sources: [],
  };
}
