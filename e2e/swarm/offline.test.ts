import { startStack } from '@waggle/testing';
import { swarmOf } from './puppets.js';

let stack;
beforeAll(async () => (stack = await startStack()), 180_000);
afterAll(() => stack?.stop());

const ISLANDS = ['Lundy', 'Skye', 'Mull', 'Arran', 'Jura', 'Islay', 'Bute'];
const files = Object.fromEntries(
  ISLANDS.map((name, n) => [
    `${name} notes.md`,
    `# ${name}\n\nSheep graze on ${name} all year round. The ferry to ${name} leaves at ${n + 1} pm.`,
  ]),
);

const agentsOf = async (run) => (await swarmOf(stack.driver, run.conversationId)).subAgents;
const verdictsOf = (run) => [...new Set(run.citations.map(({ verdict }) => verdict))];

test.each(['en', 'zh'])(
  'the examples that delegate work: %s',
  async (language) => {
    const { exampleTasks } = await stack.client.query(
      'query ($id: ID!, $language: String) { exampleTasks(workspaceId: $id, language: $language) { text mode swarm } }',
      { id: stack.workspaceId, language },
    );
    const ask = ({ text, ...options }) => stack.driver.ask(text, options);
    const gathered = await ask(exampleTasks.find(({ swarm }) => swarm));
    expect(await agentsOf(gathered)).toHaveLength(3);
    for (const quote of ['goal of the project', 'limit for a hotel', '开放时间是']) {
      expect(gathered.answer).toContain(quote);
    }
    expect(gathered.citations).toHaveLength(9);
    for (const { claim, passage } of gathered.citations) expect(passage).toContain(claim);

    const report = await ask(exampleTasks.find(({ mode }) => mode));
    expect(report.answer).toMatch(/permit for the beehives[^]*30 days|早上八点[^]*共享日历/);
  },
  60_000,
);

test.each([
  ['STAR', 7],
  ['MESH', 3],
])(
  '%s: every file is asked, twice, and a plain question is left alone',
  async (swarm, agents) => {
    const { driver } = stack;
    const first = await driver.ask('When does each ferry leave?', { files, swarm });
    expect(first.answer.match(/(?<=ferry to )\w+/g)).toEqual(ISLANDS);
    expect(verdictsOf(first)).toEqual(['SUPPORTED']);
    expect(await agentsOf(first)).toHaveLength(agents);

    const { conversationId } = first;
    const named = Object.keys(files).slice(0, 6).join(', ');
    const second = await driver.ask(`Where do sheep graze, in ${named}?`, { conversationId });
    expect(second.answer.match(/(?<=graze on )\w+/g)).toEqual(ISLANDS.slice(0, 6));
    expect(verdictsOf(second)).toEqual(['SUPPORTED']);

    const third = await driver.ask('What is the limit for a hotel?', { conversationId });
    expect(third.answer).toContain('140 euros');
  },
  90_000,
);

test.each([
  ['Please research: what is the limit for a hotel?', true],
  ['调研一下每周可以远程办公几天', true],
  ['研究经费是多少？', false],
  ['Who pays for research trips?', false],
])(
  'handing over to research: %s',
  async (question, handsOver) => {
    const { answer, tasks } = await stack.driver.ask(question);
    expect(tasks.length > 0).toBe(handsOver);
    expect(/140 euros|三天/.test(answer) && /^# /.test(answer)).toBe(handsOver);
  },
  60_000,
);
