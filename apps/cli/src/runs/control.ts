import type { Api } from '../api/api.js';
import { CancelRunDocument, RetryRunDocument } from '../generated/graphql.js';
import { inWords } from '../terminal/text.js';
import { followRun, type Followed, type FollowOptions } from './follow.js';

export function retryRun(api: Api, id: string, options: FollowOptions): Promise<Followed> {
  const start = async () => (await api.request(RetryRunDocument, { id })).retryRun.id;
  return followRun(api, start, options);
}

/** Says how the run stands afterwards, since it may have ended by itself. */
export async function cancelRun(api: Api, id: string): Promise<string> {
  const { status } = (await api.request(CancelRunDocument, { id })).cancelRun;
  return `Run ${id}: ${inWords(status)}`;
}
