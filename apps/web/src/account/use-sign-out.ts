import { mutate } from '../api/client.js';
import { useAction } from '../api/use-action.js';
import { forgetDrafts } from '../composer/draft.js';
import { SignOutDocument } from '../generated/graphql.js';
import { paths } from '../paths.js';

export function useSignOut() {
  return useAction(async () => {
    await mutate(SignOutDocument, {});
    forgetDrafts();
    location.assign(paths.signIn);
  });
}
