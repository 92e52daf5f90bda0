import { randomBytes } from 'node:crypto';
import { ApiClient } from '../api-client.js';
import { Driver } from '../driver.js';

export interface Joining {
  /** By default a member, with the job `general`. */
  role?: 'ADMIN' | 'MEMBER' | 'VIEWER';
  jobs?: string[];
  /** One that the first admin is an admin of. By default the first. */
  workspaceId?: string;
  username?: string;
}

export interface Person {
  id: string;
  username: string;
  password: string;
  /** Of a sign-in. */
  token: string;
  client: ApiClient;
  driver: Driver;
}

const INVITE = `mutation ($workspaceId: ID!, $role: WorkspaceRole!, $jobs: [String!]) {
  invitation: createInvitation(workspaceId: $workspaceId, role: $role, jobs: $jobs) { code }
}`;

const ACCEPT = `mutation ($code: String!, $username: String!, $password: String!) {
  signIn: acceptInvitation(code: $code, username: $username, password: $password) { token }
}`;

export async function joinStack(
  host: { url: string; client: ApiClient; workspaceId: string },
  { role = 'MEMBER', jobs, workspaceId = host.workspaceId, ...named }: Joining = {},
): Promise<Person> {
  const username = named.username ?? `${role.toLowerCase()}-${randomBytes(4).toString('hex')}`;
  const password = randomBytes(12).toString('hex');
  const { invitation } = await host.client.query<{ invitation: { code: string } }>(INVITE, {
    workspaceId,
    role,
    jobs,
  });
  const { signIn } = await new ApiClient(host.url).query<{ signIn: { token: string } }>(ACCEPT, {
    code: invitation.code,
    username,
    password,
  });
  const client = new ApiClient(host.url, signIn.token);
  const { viewer } = await client.query<{ viewer: { id: string } }>('{ viewer { id } }');
  const driver = new Driver(client, workspaceId);
  return { id: viewer.id, username, password, token: signIn.token, client, driver };
}
