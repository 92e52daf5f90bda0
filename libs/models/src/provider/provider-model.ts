import type { Settings } from '@waggle/platform';
import {
  ModelError,
  type Model,
  type ModelInfo,
  type ModelReply,
  type ModelRequest,
  type ReplyListener,
} from '../model.js';
import type { ProviderClient } from './client.js';
import type { Endpoint } from './endpoint.js';
import { ConnectionFault, explainFault, explainRefusal, Refusal } from './failures.js';
import { presetOf } from './presets.js';
import { readReply } from './read-reply.js';
import { ReplyDraft } from './reply.js';
import { hasUnopenedThinking } from './think-tags.js';
import { wireRequest } from './wire.js';

/** A language model behind an OpenAI-compatible API. */
export class ProviderModel implements Model {
  /** Learnt from the last reply: the model closes a `<think>` tag that it never opens. */
  private unopenedThinking = false;

  constructor(
    readonly info: ModelInfo,
    private readonly endpoint: Endpoint,
    private readonly settings: Settings,
    private readonly client: () => Promise<ProviderClient>,
  ) {}

  async call(
    request: ModelRequest,
    listener: ReplyListener,
    signal: AbortSignal,
  ): Promise<ModelReply> {
    const heldBack = this.unopenedThinking;
    const draft = new ReplyDraft(listener, heldBack);
    await this.receive(wireRequest(this.info, request), draft, signal);
    signal.throwIfAborted();
    const reply = draft.finish(this.info.provider, request.tools);

    if (heldBack) {
      this.unopenedThinking = draft.tags.closed;
    } else if (this.leakedThinking(reply)) {
      // It has already been streamed as the answer, and only another attempt takes that back.
      this.unopenedThinking = true;
      const message =
        "The model's thinking came mixed with its answer. Give the server a reasoning parser.";
      throw new ModelError('transient', message, { accepted: true, usage: reply.usage });
    }
    return reply;
  }

  private leakedThinking({ text, thinking }: ModelReply): boolean {
    return !!presetOf(this.endpoint.provider).selfHosted && !thinking && hasUnopenedThinking(text);
  }

  private async receive(body: object, draft: ReplyDraft, signal: AbortSignal): Promise<void> {
    const { settings } = this;
    const client = await this.client();
    signal.throwIfAborted();

    const attempt = new AbortController();
    const abort = () => attempt.abort();
    signal.addEventListener('abort', abort);
    let timer = setTimeout(abort, settings.WAGGLE_MODEL_FIRST_TOKEN_MS);
    let accepted = false;
    let flowing = false;

    function onTokens(): void {
      if (flowing) return void timer.refresh();
      flowing = true;
      clearTimeout(timer);
      timer = setTimeout(abort, settings.WAGGLE_MODEL_STALL_MS);
    }

    try {
      const response = await client.open(body, attempt.signal);
      accepted = true;
      await readReply(response, draft, settings.WAGGLE_MODEL_MAX_REPLY_CHARS, onTokens);
    } catch (error) {
      signal.throwIfAborted();
      if (attempt.signal.aborted) throw this.timedOut(flowing);
      if (error instanceof Refusal) throw explainRefusal(error, this.endpoint);
      if (error instanceof ConnectionFault) throw explainFault(error, this.endpoint, accepted);
      throw error;
    } finally {
      clearTimeout(timer);
      signal.removeEventListener('abort', abort);
    }
  }

  /** Counted as accepted: a provider that is silent may still be working, and billing. */
  private timedOut(flowing: boolean): ModelError {
    const name = flowing ? 'WAGGLE_MODEL_STALL_MS' : 'WAGGLE_MODEL_FIRST_TOKEN_MS';
    const what = flowing ? 'stalled in the middle of its reply' : 'sent no token';
    const message =
      `${this.endpoint.label} ${what} for ${this.settings[name] / 1000} s. ` +
      `Try again, or raise ${name}.`;
    return new ModelError('transient', message, { accepted: true });
  }
}
