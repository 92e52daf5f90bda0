import { until } from '@waggle/testing';

/** One person's files in one workspace, through the public API. */
export function filesOf({ client, driver: { workspaceId } }) {
  const one = async (text, variables) =>
    Object.values(await client.query(text, { workspaceId, ...variables }))[0];
  const files = {
    get: (id, fields = 'id status') =>
      one(`query ($id: ID!) { file(id: $id) { ${fields} } }`, { id }),
    read: (id) => until(async () => (await files.get(id)).status !== 'PROCESSING' && id),
    store: (name, content) => client.upload(workspaceId, name, content),
    upload: async (name, content) => files.read(await files.store(name, content)),
    add: (id) =>
      one('mutation ($id: ID!) { addToLibrary(fileId: $id) { id libraryName } }', { id }),
    publish: async (name, content) => (await files.add(await files.upload(name, content))).id,
    replace: (id, next) =>
      one(
        'mutation ($id: ID!, $next: ID!) { replaceLibraryFile(fileId: $id, withFileId: $next) { libraryName version } }',
        { id, next },
      ),
    remove: (id) => one('mutation ($id: ID!) { removeFromLibrary(fileId: $id) }', { id }),
    delete: (id) => one('mutation ($id: ID!) { deleteFile(id: $id) }', { id }),
    deleteVersion: (id) => one('mutation ($id: ID!) { deleteFileVersion(id: $id) }', { id }),
    library: (variables) =>
      one(
        `query ($workspaceId: ID!, $name: String, $first: Int, $after: String) {
          libraryFiles(workspaceId: $workspaceId, name: $name, first: $first, after: $after) {
            items { id libraryName version }
            next
          }
        }`,
        variables,
      ),
    search: (query, first = 10) =>
      one(
        `query ($workspaceId: ID!, $query: String!, $first: Int) {
          searchKnowledge(workspaceId: $workspaceId, query: $query, first: $first) {
            fileId title start text page heading
          }
        }`,
        { query, first },
      ),
    found: async (query, first) => (await files.search(query, first)).map(({ fileId }) => fileId),
    conversations: (query, variables) =>
      one(
        `query ($workspaceId: ID!, $query: String!, $first: Int, $after: String) {
          searchConversations(workspaceId: $workspaceId, query: $query, first: $first, after: $after) {
            items { runId conversation { id title } snippet { text matches } }
            next
          }
        }`,
        { query, ...variables },
      ),
    share: (id, personIds) =>
      one(
        'mutation ($id: ID!, $personIds: [ID!]!) { shareConversation(id: $id, readers: { personIds: $personIds }) { id } }',
        { id, personIds },
      ),
    fetch: (path) =>
      fetch(client.url + path, { headers: { authorization: `Bearer ${client.token}` } }),
  };
  return files;
}

/** Has the model make these calls, and then cite its first source. */
export function askWith(scene, { driver }, toolCalls, sending) {
  scene.model.respondWith(({ messages }) =>
    messages.at(-1).role === 'tool' ? { text: 'It says so [1].' } : { toolCalls },
  );
  return driver.ask('Look it up.', sending);
}

/** The tables in which any row holds this text, as text or as bytes. */
export async function tablesHolding(stack, word) {
  const tables = await stack.sql("SELECT tablename FROM pg_tables WHERE schemaname = 'public'");
  const pattern = `${word}|${Buffer.from(word).toString('hex')}`;
  const rows = await stack.sql(
    tables
      .map(
        ({ tablename: name }) =>
          `SELECT '${name}' AS name FROM "${name}" t WHERE t::text ~ '${pattern}'`,
      )
      .join(' UNION '),
  );
  return rows.map(({ name }) => name).sort();
}
