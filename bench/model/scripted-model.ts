import { packagePath } from '@waggle/platform/settings';
import { Client } from 'undici';
import { forkProgram } from '../fork-program.js';
import { postForEvents } from '../sides/event-stream.js';
import type { User } from '../sides/side.js';

export interface ScriptedModel {
  /** The settings that lead to it. */
  env: Record<string, string>;
  /** Someone who calls it with nothing in between. */
  user(): User;
  stop(): Promise<void>;
}

interface Chunk {
  choices: { delta: { content?: string }; finish_reason: string | null }[];
}

function directUser(env: Record<string, string>): User {
  const url = new URL(`${env.OPENAI_BASE_URL}/chat/completions`);
  const connection = new Client(url.origin);
  return {
    async *ask(content) {
      const body = { model: env.WAGGLE_MODEL, stream: true, messages: [{ role: 'user', content }] };
      const post = { path: url.pathname, token: env.OPENAI_API_KEY, body: JSON.stringify(body) };
      for await (const { choices } of postForEvents<Chunk>(connection, post)) {
        const [choice] = choices;
        if (choice?.delta.content) yield { type: 'text', text: choice.delta.content };
        if (choice?.finish_reason) yield { type: 'end' };
      }
    },
    close: () => connection.destroy(),
  };
}

export async function startScriptedModel(): Promise<ScriptedModel> {
  const { greeting: env, stop } = await forkProgram<Record<string, string>>(
    packagePath('scripts', 'run.js'),
    [packagePath('bench', 'model', 'serve.ts')],
  );
  return { env, stop, user: () => directUser(env) };
}
