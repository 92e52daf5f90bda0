import { Injectable } from '@nestjs/common';
import { notFound, WaggleError, type Attachment, type ToolScope } from '@waggle/contracts';
import { Database, isId, Settings, type Sql } from '@waggle/platform';
import { Library } from './library.js';
import { freeName } from './names.js';
import { holdFiles, uploadJson, type FileState, type Upload } from './upload.js';

/** Which uploads a conversation holds, and under which names. */
@Injectable()
export class Attachments {
  constructor(
    private readonly database: Database,
    private readonly library: Library,
    private readonly settings: Settings,
  ) {}

  /** Attaches a person's own uploads. One that the conversation already holds keeps its name. */
  async attach(sql: Sql, request: ToolScope & { fileIds: string[] }): Promise<Attachment[]> {
    const ids = [...new Set(request.fileIds.map((id) => id.toLowerCase()))];
    if (ids.length === 0) return [];
    const limit = this.settings.WAGGLE_MAX_ATTACHMENTS;
    if (ids.length > limit) {
      throw new WaggleError(
        'BAD_USER_INPUT',
        `A message can carry ${limit} files, and this one has ${ids.length}. Send the rest with another.`,
      );
    }

    const files = await sql.query<Attachment>(
      `SELECT id, name FROM unnest($1::uuid[]) WITH ORDINALITY AS asked (id, place)
       JOIN files USING (id) WHERE id IN (${holdFiles('$1')})
         AND workspace_id = $2 AND person_id = $3 ORDER BY place`,
      [ids.filter(isId), request.workspaceId, request.personId],
    );
    if (files.length < ids.length) throw notFound('file');
    return this.name(sql, request, files);
  }

  /** Gives a fork those of its origin's files that are listed, under the same names. */
  async copy(
    sql: Sql,
    fromConversationId: string,
    to: ToolScope,
    fileIds: string[],
  ): Promise<void> {
    await sql.query(
      `INSERT INTO attachments (conversation_id, file_id, workspace_id, name, forked_by)
       SELECT $2, file_id, workspace_id, name, $4 FROM attachments
       WHERE conversation_id = $1 AND file_id IN (${holdFiles('$3')})
       ON CONFLICT DO NOTHING`,
      [fromConversationId, to.conversationId, fileIds.filter(isId), to.personId],
    );
  }

  /** In the order asked. A file that no longer exists is left out. */
  async states(fileIds: string[]): Promise<FileState[]> {
    if (fileIds.length === 0) return [];
    const rows = await this.database.query<{ upload: Upload }>(
      `SELECT ${uploadJson('f.name')} FROM unnest($1::uuid[]) WITH ORDINALITY AS asked (id, place)
       JOIN files f USING (id) ORDER BY place`,
      [fileIds.filter(isId)],
    );
    return rows.map(({ upload: { id, status, error, pageCount } }) => ({
      id,
      status,
      error,
      pageCount,
    }));
  }

  /** All that a run may read: its conversation's uploads, and then the library's as `/library/NAME`. */
  async list(scope: Omit<ToolScope, 'personId'>): Promise<Upload[]> {
    const [own, library] = await Promise.all([
      this.ofConversation(scope),
      this.library.files(scope.workspaceId),
    ]);
    return own.concat(library);
  }

  /** A conversation's uploads, under the names that they have there. */
  async ofConversation({
    conversationId,
    workspaceId,
  }: Omit<ToolScope, 'personId'>): Promise<Upload[]> {
    const rows = await this.database.query<{ upload: Upload }>(
      `SELECT ${uploadJson('a.name')} FROM attachments a JOIN files f ON f.id = a.file_id
       WHERE a.conversation_id = $1 AND a.workspace_id = $2 ORDER BY a.name`,
      [conversationId, workspaceId],
    );
    return rows.map(({ upload }) => upload);
  }

  async conversationsOf(fileId: string): Promise<string[]> {
    const rows = await this.database.query<{ id: string }>(
      'SELECT conversation_id AS id FROM attachments WHERE file_id = $1',
      [fileId],
    );
    return rows.map(({ id }) => id);
  }

  /** Reads back what it wrote, since a message sent at the same moment may have taken a name. */
  private async name(sql: Sql, scope: ToolScope, files: Attachment[]): Promise<Attachment[]> {
    for (;;) {
      const held = await sql.query<Attachment>(
        'SELECT file_id AS id, name FROM attachments WHERE conversation_id = $1',
        [scope.conversationId],
      );
      const names = new Map(held.map(({ id, name }) => [id, name]));
      const taken = new Set(names.values());
      const named = files.map((file) => {
        const name = names.get(file.id) ?? freeName(file.name, taken);
        taken.add(name);
        return { id: file.id, name };
      });
      if (files.every(({ id }) => names.has(id))) return named;

      await sql.query(
        `INSERT INTO attachments (conversation_id, workspace_id, file_id, name)
         SELECT $1, $2, * FROM unnest($3::uuid[], $4::text[]) ON CONFLICT DO NOTHING`,
        [
          scope.conversationId,
          scope.workspaceId,
          named.map(({ id }) => id),
          named.map(({ name }) => name),
        ],
      );
    }
  }
}
