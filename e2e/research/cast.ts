import { calls, contents, read } from '../runs/scene.js';

export const step = (id, more = {}) => ({
  id,
  question: `Read ${id}.md`,
  tools: ['read_file'],
  needs: [],
  ...more,
});
export const json = (value) => ({ text: JSON.stringify(value) });
export const asked = (body) => contents(body, 'user').at(-1);

const ROLES = {
  'You prepare a request': 'intent',
  'You plan research': 'plan',
  'You review research': 'evaluate',
  'You write the report': 'write',
  'Some statements of a report': 'rewrite',
  'You are an agent in Waggle, doing': 'step',
  'You are an agent in Waggle, a': 'chat',
};

export function roleOf(body) {
  const [system] = contents(body, 'system');
  return Object.entries(ROLES).find(([opening]) => system.startsWith(opening))[1];
}

export const goalOf = (body) => contents(body, 'user')[0].split('\n')[0];

/** Reads the file that its question names, and quotes it. */
export function reader(body) {
  const [result] = contents(body, 'tool');
  if (!result) return calls(read(/\S+\.md/.exec(goalOf(body))[0]));
  const [, number, text] = /\[(\d+)\].*\n```\n(.*)/.exec(result);
  return { text: `${text} [${number}]` };
}

export const findingsIn = (body) =>
  asked(body)
    .split('\n')
    .flatMap((line) => (line.startsWith('{"id"') && JSON.parse(line).findings) || []);

const USUAL = {
  intent: () => json({ intent: 'survey', question: 'How does the hive project stand?' }),
  plan: () => json({ steps: [step('budget'), step('team')] }),
  step: reader,
  evaluate: () => json({ missing: [], steps: [] }),
  write: (body) => ({ text: findingsIn(body).join('\n\n') }),
};

/** Answers each part of research. A list gives its replies in turn. Returns the requests by part. */
export function cast(model, parts = {}) {
  const seen = Object.fromEntries(Object.values(ROLES).map((role) => [role, []]));
  model.respondWith((body) => {
    const role = roleOf(body);
    const part = parts[role] ?? USUAL[role];
    const turn = seen[role].push(body) - 1;
    return Array.isArray(part) ? part[turn] : part(body);
  });
  return seen;
}

const RESEARCH = `query ($id: ID!) {
  run(id: $id) {
    research { phase question intent planNote repairs missing rewritten review { tools steps { id } } }
  }
}`;

export async function researchOf(driver, id) {
  return (await driver.client.query(RESEARCH, { id })).run.research;
}
