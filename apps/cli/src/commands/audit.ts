import { createReadStream } from 'node:fs';
import { INSTANCE_CHAIN, verifyExport } from '@waggle/access/audit-file';
import { download } from '../api/download.js';
import { withApi, withSession, type SessionOptions } from '../api/session.js';
import {
  VerifyAllAuditLogsDocument,
  VerifyAuditLogDocument,
  type VerdictFragment,
} from '../generated/graphql.js';
import { print, printJson, progress } from '../output.js';
import { withFile } from '../terminal/local-files.js';

interface VerifyOptions extends SessionOptions {
  file?: string;
  head?: string[];
  json?: boolean;
}

interface ExportOptions extends SessionOptions {
  instance?: boolean;
  output?: string;
}

async function verdictsFor({
  file,
  workspace,
  head: heads = [],
}: VerifyOptions): Promise<VerdictFragment[]> {
  if (file !== undefined) {
    const verdict = await withFile('read', file, () => verifyExport(createReadStream(file), heads));
    return [
      { workspaceName: null, ...verdict, head: verdict.head ?? null, fault: verdict.fault ?? null },
    ];
  }
  if (workspace === undefined) {
    return withApi(
      async (api) => (await api.once(VerifyAllAuditLogsDocument, { heads })).verifyAllAuditLogs,
    );
  }
  return withSession({ workspace }, async ({ api, workspaceId }) => [
    (await api.once(VerifyAuditLogDocument, { workspaceId, heads })).verifyAuditLog,
  ]);
}

function describe({ chain, workspaceName, entries, head, fault }: VerdictFragment): string {
  const name =
    chain === INSTANCE_CHAIN
      ? 'The instance'
      : `Workspace ${workspaceName ? `"${workspaceName}"` : chain}`;
  if (fault) return `FAULT  ${name}: ${fault.message}`;
  const counted = `ok     ${name}: ${entries} ${entries === 1 ? 'entry' : 'entries'}`;
  return head ? `${counted}\n       ${head}` : counted;
}

export async function verify(options: VerifyOptions): Promise<void> {
  const verdicts = await verdictsFor(options);
  if (verdicts.some(({ fault }) => fault)) process.exitCode = 1;
  if (options.json) return printJson(verdicts);
  for (const verdict of verdicts) print(describe(verdict));
  if (!options.head && verdicts.some(({ head }) => head)) {
    progress('Keep these heads elsewhere, and pass them to later checks with --head.');
  }
}

export function exportLog({
  instance,
  workspace,
  output,
  ...filter
}: ExportOptions): Promise<void> {
  const query = new URLSearchParams(filter).toString();
  if (instance) return withApi((api) => download(api, `/api/audit?${query}`, output));
  return withSession({ workspace }, ({ api, workspaceId }) =>
    download(api, `/api/workspaces/${workspaceId}/audit?${query}`, output),
  );
}
