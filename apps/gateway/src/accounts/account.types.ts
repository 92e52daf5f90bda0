import { Field, ID, ObjectType, registerEnumType } from '@nestjs/graphql';
import type { Membership, WorkspaceRole } from '@waggle/access';

const Role = { ADMIN: 'ADMIN', MEMBER: 'MEMBER', VIEWER: 'VIEWER' } as const;
registerEnumType(Role, { name: 'WorkspaceRole' });

@ObjectType()
export class Workspace {
  @Field(() => ID) id!: string;
  @Field() name!: string;
  @Field(() => Role, { description: "The caller's." }) role!: WorkspaceRole;
}

export function workspaceOf({ workspaceId, workspaceName, role }: Membership): Workspace {
  return { id: workspaceId, name: workspaceName, role };
}

@ObjectType()
export class User {
  @Field(() => ID) id!: string;
  @Field() username!: string;
  @Field(() => [Workspace], { description: 'Oldest first.' }) workspaces!: Workspace[];
}

@ObjectType()
export class SignIn {
  @Field({ description: 'Works as a bearer token until the sign-in ends.' }) token!: string;
}

@ObjectType()
export class ApiToken {
  @Field(() => ID) id!: string;
  @Field() name!: string;
  @Field() createdAt!: Date;
}

@ObjectType()
export class NewApiToken {
  @Field(() => ID) id!: string;
  @Field({ description: 'Shown only this once.' }) token!: string;
}
