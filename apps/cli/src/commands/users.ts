import { allPages } from '../api/api.js';
import { withApi } from '../api/session.js';
import {
  CreatePasswordResetDocument,
  UserNamedDocument,
  UsersDocument,
} from '../generated/graphql.js';
import { print, printJson, progress } from '../output.js';

export function list(options: { json?: boolean }): Promise<void> {
  return withApi(async (api) => {
    const users = await allPages(
      async (after) => (await api.request(UsersDocument, { after })).users,
    );
    if (options.json) return printJson(users);
    for (const { id, username, instanceAdmin, disabled } of users) {
      const standing = disabled ? 'disabled' : instanceAdmin ? 'admin' : 'user';
      print(`${id}  ${standing.padEnd(8)}  ${username}`);
    }
  });
}

export function resetPassword(username: string): Promise<void> {
  return withApi(async (api, { pagesAt, temporary }) => {
    const { user } = await api.request(UserNamedDocument, { username });
    const { createPasswordReset: reset } = await api.once(CreatePasswordResetDocument, {
      userId: user.id,
    });
    print(`${pagesAt}/reset#${reset.code}`);
    progress(`This link sets a new password for ${user.username}, once, until ${reset.expiresAt}.`);
    if (temporary) progress('Start Waggle with "waggle start" before you open it.');
  });
}
