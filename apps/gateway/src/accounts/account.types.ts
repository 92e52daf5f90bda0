import { Field, ID, ObjectType, registerEnumType } from '@nestjs/graphql';
import type { Membership, WorkspaceRole } from '@waggle/access';

export const Role = { ADMIN: 'ADMIN', MEMBER: 'MEMBER', VIEWER: 'VIEWER' } as const;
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
  @Field() instanceAdmin!: boolean;
  @Field(() => [Workspace], { description: 'Oldest first.' }) workspaces!: Workspace[];
}

@ObjectType()
export class SignIn {
  @Field({ description: 'Works as a bearer token until the sign-in ends.' }) token!: string;
}

@ObjectType()
export class OpenSignIn {
  @Field(() => ID) id!: string;
  @Field({ description: 'As its client sent it.' }) userAgent!: string;
  @Field(() => String, { nullable: true }) address!: string | null;
  @Field() createdAt!: Date;
  @Field({ description: 'True for the sign-in that asks.' }) current!: boolean;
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
