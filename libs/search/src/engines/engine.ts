import type { EngineAccess } from '@waggle/contracts';
import type { Settings } from '@waggle/platform';
import { z } from 'zod';

/** One result, as the engine gave it. */
export interface Hit {
  url: string;
  title: string;
  text: string;
  published: string;
}

/** An engine that is ready to be asked. */
export interface Connection extends Omit<EngineAccess, 'sealedKey'> {
  key?: string;
}

export interface EngineOption {
  name: string;
  usual: string;
  /** Without these, any word will do. */
  choices?: string[];
}

/** One kind of search engine. It only describes requests and answers; `ask.ts` makes the calls. */
export interface Engine {
  kind: string;
  label: string;
  /** Missing where each account or server has its own. */
  baseUrl?: string;
  /** It is sent as a bearer token. */
  needsKey: boolean;
  options?: EngineOption[];
  rate: { requests: number; seconds: number };
  /** The settings that set it up. Without them, it is connected in the UI only. */
  settings?: {
    baseUrl: keyof Settings;
    key?: keyof Settings;
    options?: Record<string, keyof Settings>;
  };
  /** With a body it is a POST of JSON, and otherwise a GET. */
  request(
    query: string,
    count: number,
    options: Connection['options'],
  ): { path: string; body?: object };
  /** Best first. Throws for an answer of another shape, and an `EngineFailure` for an outage. */
  hits(answer: unknown): Hit[];
  /** What a refusal means, if it is of this engine's own and trying again is no use. */
  explain?(status: number, body: string): string | undefined;
}

/** Its message completes a sentence that starts with the engine's name. */
export class EngineFailure extends Error {
  constructor(
    message: string,
    /** Set if another try may work. */
    readonly retryInMs?: number,
  ) {
    super(message);
  }
}

/** A field that an engine may leave out or set to null, without spoiling the other results. */
export const looseText = z.string().catch('');
