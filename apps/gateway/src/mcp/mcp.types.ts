import { Field, ID, InputType, Int, ObjectType } from '@nestjs/graphql';
import type * as access from '@waggle/access';
import type * as contracts from '@waggle/contracts';
import { enumOf } from '../graphql/enums.js';
import { DateTimeScalar, JsonScalar } from '../graphql/scalars.js';
import { Risk } from '../runs/enums.js';

const McpHealth = enumOf('McpHealth', ['UNTRIED', 'HEALTHY', 'FAILING']);
const McpTransport = enumOf('McpTransport', ['HTTP', 'STDIO']);

@ObjectType({ description: 'A job whose packs grant something.' })
export class JobReach implements access.JobReach {
  @Field() job!: string;
  @Field(() => [String]) packs!: string[];
  @Field(() => Int, { description: 'How many of its tools or skills.' }) granted!: number;
  @Field() adminsOnly!: boolean;
}

@ObjectType()
export class McpTool {
  @Field() name!: string;
  @Field() description!: string;
  @Field(() => JsonScalar) inputSchema!: unknown;
  @Field({ description: 'Changes with its definition.' }) fingerprint!: string;
  @Field() enabled!: boolean;
  @Field(() => Risk) risk!: contracts.Risk;

  @Field(() => Risk, { nullable: true, description: 'What the server claims. It has no effect.' })
  hint?: contracts.Risk;

  @Field(() => Risk, {
    nullable: true,
    description: 'The lower risk that an admin had set before its definition changed.',
  })
  lapsedRisk?: contracts.Risk;

  @Field({ description: 'It is on, but past WAGGLE_MCP_OFFERED_BYTES, and so not offered.' })
  leftOut!: boolean;
}

@ObjectType()
export class McpServer {
  @Field(() => ID) id!: string;
  @Field() name!: string;
  @Field() enabled!: boolean;
  @Field(() => McpTransport) transport!: keyof typeof McpTransport;
  @Field(() => String, { nullable: true }) url!: string | null;

  @Field(() => String, { nullable: true, description: 'Only instance admins see it.' })
  command!: string | null;

  @Field(() => [String]) args!: string[];
  @Field() privateNetwork!: boolean;

  @Field(() => [String], { description: 'Of headers or variables. Values are never returned.' })
  secretNames!: string[];

  @Field(() => [String], { description: 'Those that still need a value.' })
  unsetSecrets!: string[];

  @Field(() => String, { nullable: true }) plugin!: string | null;
  @Field({ description: 'Whether the caller may change it.' }) manageable!: boolean;
  @Field(() => McpHealth) health!: keyof typeof McpHealth;

  @Field(() => String, { nullable: true, description: 'The revision of MCP that it speaks.' })
  protocol!: string | null;

  @Field(() => DateTimeScalar, { nullable: true }) checkedAt!: Date | null;
  @Field(() => String, { nullable: true }) lastError!: string | null;
  @Field(() => DateTimeScalar, { nullable: true }) lastErrorAt!: Date | null;
  @Field(() => [McpTool]) tools!: McpTool[];
  @Field(() => [JobReach]) jobs!: JobReach[];
}

@InputType({ description: 'Either a URL, or a command with its arguments.' })
export class McpServerInput {
  @Field() name!: string;
  @Field(() => String, { nullable: true }) url?: string | null;

  @Field(() => String, { nullable: true, description: 'For instance admins. No shell reads it.' })
  command?: string | null;

  @Field(() => [String], { nullable: true }) args?: string[] | null;

  @Field(() => Boolean, {
    nullable: true,
    description: 'Lets the URL lead to a private address. For instance admins.',
  })
  privateNetwork?: boolean | null;
}

@InputType({ description: 'A header for a URL, or an environment variable for a command.' })
export class McpSecretInput {
  @Field() name!: string;

  @Field(() => String, {
    nullable: true,
    description: 'Left out, the stored value stays, for the same URL or command only.',
  })
  value?: string | null;
}

@InputType({ description: 'What is left out stays.' })
export class McpToolInput {
  @Field() name!: string;
  @Field({ description: 'Of the definition that you have read.' }) fingerprint!: string;
  @Field(() => Boolean, { nullable: true }) enabled?: boolean | null;
  @Field(() => Risk, { nullable: true }) risk?: contracts.Risk | null;
}
