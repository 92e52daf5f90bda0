import { notFound } from '@waggle/contracts';
import { refuse, type Edit } from '@waggle/models';
import { HOST_RULE_FORMS, hostRule, type Secrets } from '@waggle/platform';
import { engineFrom, type EngineInput } from '../setup.js';
import { loadWebSetup } from './stored-web.js';

const LONGEST_RULE = 300;

export async function saveEngine(
  edit: Edit,
  secrets: Secrets,
  input: EngineInput,
  apiKey: string | null | undefined,
): Promise<void> {
  const { engines } = await loadWebSetup(edit.prisma);
  const before = engines.find(({ kind }) => kind === input.kind);
  const { kind, baseUrl, options, sealedKey = null } = engineFrom(secrets, input, apiKey, before);
  const row = { kind, baseUrl, options, sealedKey };
  await edit.prisma.searchEngine.upsert({ where: { kind }, create: row, update: row });
  const key = sealedKey === before?.sealedKey ? 'kept' : 'entered';
  edit.audit({
    action: before ? 'search_engine.changed' : 'search_engine.added',
    subject: kind,
    details: { baseUrl, options, key: sealedKey ? key : 'none' },
  });
}

export async function removeEngine(edit: Edit, kind: string): Promise<void> {
  const { engines } = await loadWebSetup(edit.prisma);
  if (!engines.some((each) => each.kind === kind)) throw notFound('search engine');
  await edit.prisma.searchEngine.delete({ where: { kind } });
  edit.audit({ action: 'search_engine.removed', subject: kind });
}

function checkedRule(typed: string): string {
  const rule = typed.length <= LONGEST_RULE ? hostRule(typed) : undefined;
  return rule ?? refuse(`Write one host, such as ${HOST_RULE_FORMS}.`);
}

export async function allowHost(edit: Edit, host: string): Promise<void> {
  const rule = checkedRule(host);
  const added = await edit.prisma.allowedHost.createMany({ data: { rule }, skipDuplicates: true });
  if (added.count > 0) edit.audit({ action: 'host.allowed', subject: rule });
}

export async function disallowHost(edit: Edit, host: string): Promise<void> {
  const rule = checkedRule(host);
  const { count } = await edit.prisma.allowedHost.deleteMany({ where: { rule } });
  if (count === 0) throw notFound('allowed host');
  edit.audit({ action: 'host.disallowed', subject: rule });
}
