import type { AttachedFile, Message, ModelRequest, NumberedExcerpt } from '../model.js';
import { isObject, parseJson } from '../provider/json.js';

export type Result = Extract<Message, { role: 'tool' }>;
type Question = Extract<Message, { role: 'user' }>;

export interface Call {
  tool: string;
  input: Record<string, string | string[] | number>;
}

/** The request as the rules see it: one question, and what has been done about it so far. */
export class Turn {
  readonly question: string;
  /** Attached to the question itself. */
  readonly files: AttachedFile[];
  /** Attached to any message, latest last. */
  readonly allFiles: AttachedFile[][];
  readonly lastAnswer: string;
  /** The calls that the rules asked for and that have not been made yet. */
  readonly wanted: Call[] = [];
  private readonly steps: readonly Message[];

  constructor(private readonly request: ModelRequest) {
    const { messages, answerOnly } = request;
    // A note that it is time to answer follows a tool result, and is not the question.
    const asks = (message: Message, at: number): message is Question =>
      message.role === 'user' && !(answerOnly && messages[at - 1]?.role === 'tool');
    const question = messages.findLast(asks);
    const at = question ? messages.lastIndexOf(question) : 0;

    this.question = question?.text ?? '';
    this.files = question?.files ?? [];
    this.allFiles = messages.flatMap((message) =>
      message.role === 'user' && message.files?.length ? [message.files] : [],
    );
    this.steps = messages.slice(at);
    const answers = messages.slice(0, at).filter((message) => message.role === 'assistant');
    this.lastAnswer = answers.findLast(({ text }) => text)?.text ?? '';
  }

  /** The call's result. If it has none yet, the call is noted as wanted, where it can be made. */
  ask(tool: string, input: Call['input'] = {}): Result | undefined {
    const result = this.resultOf(tool, input);
    const offered = this.request.tools.some(({ name }) => name === tool);
    if (!result && offered && !this.request.answerOnly) this.wanted.push({ tool, input });
    return result;
  }

  /** Whether a call that matches these arguments was made for this question, and how it ended. */
  resultOf(tool: string, input: Call['input']): Result | undefined {
    const made = this.steps
      .flatMap((step) => (step.role === 'assistant' ? (step.toolCalls ?? []) : []))
      .find((call) => {
        const given = call.tool === tool && parseJson(call.arguments);
        return isObject(given) && Object.keys(input).every((key) => given[key] === input[key]);
      });
    return made && this.results().find(({ callId }) => callId === made.id);
  }

  results(): Result[] {
    return this.steps.filter((step) => step.role === 'tool');
  }

  /** From any turn. */
  source(number: number): NumberedExcerpt | undefined {
    return this.request.messages
      .flatMap((message) => (message.role === 'tool' ? (message.sources ?? []) : []))
      .findLast((source) => source.number === number);
  }

  citedIn(text: string): NumberedExcerpt[] {
    const numbers = [...text.matchAll(/\[(\d+)\]/g)].map((match) => Number(match[1]));
    return [...new Set(numbers)].flatMap((number) => this.source(number) ?? []);
  }
}
