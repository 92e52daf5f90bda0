import { ApiClient, Driver, startMockProvider, startStack } from '@waggle/testing';

/** Each word stands in something that only these people may see. */
export const SECRETS = {
  privateword: ['owner'],
  sharedword: ['owner', 'reader'],
  draftword: ['admin'],
};

let made = 0;
export const unique = (prefix) => `${prefix}-${++made}`;

function reply({ messages }) {
  const { role, content } = messages.at(-1);
  if (role === 'tool') return { text: 'It says so [1].' };
  if (content.startsWith('Write')) {
    return { toolCalls: [{ tool: 'write_file', arguments: { path: unique('f'), content: 'x' } }] };
  }
  if (content.startsWith('Remember')) {
    return { toolCalls: [{ tool: 'propose_memory', arguments: { kind: 'fact', text: content } }] };
  }
  if (content.startsWith('Read')) {
    const code = `require('fs').writeFileSync('copy.txt', ${JSON.stringify(content)})`;
    return {
      toolCalls: [
        { tool: 'read_file', arguments: { path: 'note.md' } },
        { tool: 'run_code', arguments: { language: 'javascript', code } },
      ],
    };
  }
  return { text: 'Done.' };
}

/** With an API token, which signing out does not end. */
async function personIn(stack, joining) {
  const joined = await stack.join(joining);
  const { createApiToken } = await joined.client.query(
    'mutation { createApiToken(name: "walk") { token } }',
  );
  const client = new ApiClient(stack.url, createApiToken.token);
  const driver = new Driver(client, joining.workspaceId ?? stack.workspaceId);
  return { ...joined, ...joining, client, driver };
}

async function conversationAbout({ owner }, word) {
  const files = { 'note.md': `The ${word} is kept in the second drawer.` };
  const run = await owner.driver.ask(`Read about ${word}`, { files });
  const { run: more } = await owner.client.query(
    'query ($id: ID!) { run(id: $id) { attachments { id } blocks { ... on FileBlock { artifactId } } steps { items { id } } } }',
    { id: run.id },
  );
  const [fileId, stepId] = [more.attachments[0].id, more.steps.items[0].id];
  return { runId: run.id, conversationId: run.conversationId, fileId, stepId, ...more.blocks[0] };
}

/** One workspace with a person of every kind, and things that only some of them may see. */
export async function buildWorld(env) {
  const model = await startMockProvider({ respond: reply });
  const stack = await startStack({ env: { ...model.env, ...env } });
  const { workspaceId, client: root } = stack;
  const { createWorkspace: other } = await root.query(
    'mutation { createWorkspace(name: "Other") { id } }',
  );

  const people = {
    anonymous: { client: new ApiClient(stack.url) },
    outsider: await personIn(stack, { role: 'ADMIN', workspaceId: other.id }),
    operator: await personIn(stack, { role: 'MEMBER', workspaceId: other.id }),
    viewer: await personIn(stack, { role: 'VIEWER' }),
    member: await personIn(stack, { role: 'MEMBER' }),
    reader: await personIn(stack, { role: 'VIEWER' }),
    owner: await personIn(stack, { role: 'MEMBER' }),
    admin: await personIn(stack, { role: 'ADMIN' }),
  };
  await root.query('mutation ($id: ID!) { setInstanceAdmin(userId: $id, admin: true) { id } }', {
    id: people.operator.id,
  });

  const world = {
    stack,
    model,
    root,
    workspaceId,
    people,
    bystander: await stack.join(),
    private: await conversationAbout(people, 'privateword'),
    shared: await conversationAbout(people, 'sharedword'),

    share: () =>
      people.owner.client.query(
        'mutation ($id: ID!, $to: [ID!]!) { shareConversation(id: $id, readers: {personIds: $to}) { id } }',
        { id: world.shared.conversationId, to: [people.reader.id] },
      ),

    /** A run of the owner's that waits for an approval. */
    async waiting() {
      const { driver } = people.owner;
      const { id, pendingApprovals } = await driver.asking(await driver.send('Write privateword'));
      return { runId: id, approvalId: pendingApprovals[0].id };
    },

    /** Published, with a draft that has moved on. */
    async profile() {
      const content = { name: unique('Agent'), job: 'general', identity: 'An agent.' };
      const { createProfile: created } = await root.query(
        `mutation ($workspaceId: ID!, $content: ProfileContentInput!) {
          createProfile(workspaceId: $workspaceId, content: $content) { id }
        }`,
        { workspaceId, content },
      );
      await root.query(
        `mutation ($id: ID!, $content: ProfileContentInput!) {
          publishProfile(id: $id) { id }
          saveProfileDraft(id: $id, content: $content) { id }
        }`,
        { id: created.id, content: { ...content, soul: 'draftword' } },
      );
      return created.id;
    },

    async stop() {
      await Promise.all(Object.values(people).map(({ client }) => client.close()));
      await stack.stop();
      await model.close();
    },
  };
  await world.share();
  return world;
}
