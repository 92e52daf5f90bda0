import { ArgsType, Field, ID, Int, ObjectType } from '@nestjs/graphql';
import type { WorkspaceRole } from '@waggle/access';
import { Role } from '../accounts/account.types.js';

@ObjectType()
export class Member {
  @Field(() => ID, { description: "Their user's id." }) id!: string;
  @Field() username!: string;
  @Field(() => Role) role!: WorkspaceRole;
  @Field(() => [String]) jobs!: string[];
  @Field({ description: 'True while an instance admin has disabled the account.' })
  disabled!: boolean;
}

@ArgsType()
export class InvitationArgs {
  @Field(() => ID) workspaceId!: string;
  @Field(() => Role) role!: WorkspaceRole;
  @Field(() => [String], { nullable: true, description: 'By default "general".' })
  jobs?: string[] | null;
  @Field(() => Int, { nullable: true, description: 'By default a week, and at most a year.' })
  expiresInHours?: number | null;
  @Field(() => Int, { nullable: true, description: 'How many people it admits. By default one.' })
  maxUses?: number | null;
  @Field(() => String, { nullable: true, description: 'Whom it is for. Only admins see it.' })
  note?: string | null;
}

@ObjectType()
export class Invitation {
  @Field(() => ID) id!: string;
  @Field({ description: 'Shown only this once. Its link is /join#CODE.' }) code!: string;
  @Field() expiresAt!: Date;
}

@ObjectType()
export class OpenInvitation {
  @Field(() => ID) id!: string;
  @Field(() => String, { nullable: true }) note!: string | null;
  @Field(() => Role) role!: WorkspaceRole;
  @Field(() => [String]) jobs!: string[];
  @Field(() => Int) uses!: number;
  @Field(() => Int) maxUses!: number;
  @Field() invitedBy!: string;
  @Field() expiresAt!: Date;
}

@ObjectType()
export class InvitationOffer {
  @Field() workspaceName!: string;
  @Field() invitedBy!: string;
  @Field(() => Role) role!: WorkspaceRole;
}

@ObjectType({ description: 'A user, as instance admins see them.' })
export class Account {
  @Field(() => ID) id!: string;
  @Field() username!: string;
  @Field() instanceAdmin!: boolean;
  @Field() disabled!: boolean;
  @Field() createdAt!: Date;
}

@ObjectType({ description: 'What instance admins see of a workspace without being in it.' })
export class WorkspaceSummary {
  @Field(() => ID) id!: string;
  @Field() name!: string;
  @Field(() => Int) memberCount!: number;
  @Field(() => [String], { description: 'The usernames of its admins who are not disabled.' })
  admins!: string[];
  @Field() createdAt!: Date;
}
