import { until } from '@waggle/testing';
import { call, calls, contents } from '../runs/scene.js';

export const pathOf = (body) => /You are (\/root[\w/]*)/.exec(contents(body, 'user').join())?.[1];

/** Every envelope in a request, in order. */
export const mailIn = (body) =>
  contents(body, 'user')
    .flatMap((text) => text.split('\n'))
    .flatMap((line) => (line.startsWith('MAIL {') ? JSON.parse(line.slice(5)) : []))
    .filter(({ payload }) => payload !== '...');

export const toolNames = ({ tools = [] }) => tools.map((tool) => tool.function.name);

const AGENTS = `query ($id: ID!) {
  conversation(id: $id) {
    swarm
    unreadMail { type sender recipient payload }
    subAgents { path evicted unreadMail usage { inputTokens } turns { id status error } }
  }
}`;

export async function swarmOf(driver, id) {
  return (await driver.client.query(AGENTS, { id })).conversation;
}

export const isAtWork = ({ turns }) =>
  turns.some(({ status }) => ['QUEUED', 'RUNNING', 'WAITING'].includes(status));

/** A mesh whose every model call waits until the test says what its agent does. */
export class Puppets {
  pending = new Map();
  callCounts = new Map();

  constructor(model, driver) {
    this.driver = driver;
    model.respondWith(
      (body) =>
        new Promise((reply) => {
          const path = pathOf(body) ?? '/root';
          this.callCounts.set(path, (this.callCounts.get(path) ?? 0) + 1);
          this.pending.set(path, { body, reply });
        }),
    );
  }

  /** Sends a message, and waits for the root's first call. */
  async send(text = 'Work.', options = {}) {
    const { conversationId } = this;
    this.runId = await this.driver.send(text, { conversationId, swarm: 'MESH', ...options });
    this.conversationId = (await this.driver.run(this.runId)).conversationId;
    return this.request('/root');
  }

  async request(path) {
    return (await until(() => this.pending.get(path))).body;
  }

  async reply(path, reply) {
    await this.request(path);
    this.pending.get(path).reply(reply);
    this.pending.delete(path);
  }

  /** Makes a call without waiting for its result. */
  begin(path, tool, given) {
    return this.reply(path, calls(call(tool, given)));
  }

  async result(path) {
    const text = contents(await this.request(path), 'tool').at(-1);
    return text.startsWith('{') ? JSON.parse(text) : text;
  }

  async call(path, tool, given) {
    await this.begin(path, tool, given);
    return this.result(path);
  }

  /** Spawns a child, and waits for its first call. */
  async spawn(parent, name, more = {}) {
    const path = `${parent}/${name}`;
    const given = { task_name: name, message: `Task of ${name}`, ...more };
    expect(await this.call(parent, 'agent_spawn', given)).toEqual({ task_name: path });
    return this.request(path);
  }

  /** Answers, and waits until that turn has ended. */
  async finish(path, text = 'Done.') {
    await this.request(path);
    const id = path === '/root' ? this.runId : (await this.agent(path)).turns.at(-1).id;
    await this.reply(path, { text });
    return this.driver.ended(id);
  }

  async interrupt(caller, target, path = `${caller}/${target}`) {
    const turn = (await this.agent(path)).turns.at(-1);
    this.pending.delete(path);
    const result = await this.call(caller, 'agent_interrupt', { target });
    await this.driver.ended(turn.id);
    return result;
  }

  async statuses(caller = '/root', given = {}) {
    const { agents } = await this.call(caller, 'agent_list', given);
    return agents.map(({ agent_name: name, agent_status: status }) => [name, status]);
  }

  swarm() {
    return swarmOf(this.driver, this.conversationId);
  }

  async agent(path) {
    return (await this.swarm()).subAgents.find((agent) => agent.path === path);
  }

  async stop() {
    if (!this.runId) return;
    await this.driver.cancel(this.runId);
    await until(async () => !(await this.swarm()).subAgents.some(isAtWork));
  }
}
