import { Field, Float, ID, InputType, Int, ObjectType, registerEnumType } from '@nestjs/graphql';
import type * as contracts from '@waggle/contracts';
import type * as models from '@waggle/models';

export const ModelPurpose = { DEFAULT: 'default', FAST: 'fast', CODE: 'code' } as const;
registerEnumType(ModelPurpose, {
  name: 'ModelPurpose',
  description: 'FAST is for planning and checking, and CODE for generated code.',
});

const PRICE = { nullable: true, description: 'Per million tokens.' };

@ObjectType({ description: 'A model that can be chosen.' })
export class ModelOption {
  @Field({ description: 'What names it wherever a model is chosen.' }) id!: string;
  @Field() label!: string;
}

@ObjectType()
export class ProviderModel {
  @Field({ description: 'What names it wherever a model is chosen.' }) id!: string;
  @Field({ description: 'What its provider calls it.' }) name!: string;
  @Field(() => Int) contextTokens!: number;
  @Field(() => Int) maxOutputTokens!: number;
  @Field(() => Float, PRICE) inputPrice?: number;
  @Field(() => Float, PRICE) cachedInputPrice?: number;
  @Field(() => Float, PRICE) outputPrice?: number;
  @Field(() => String, { nullable: true, description: 'The model that takes a failed run over.' })
  fallback?: string;
}

@ObjectType()
export class Provider {
  @Field(() => ID) id!: string;
  @Field() name!: string;
  @Field() kind!: string;
  @Field() baseUrl!: string;
  @Field({ description: 'The key itself is never returned.' }) hasKey!: boolean;
  @Field({ description: 'True if its key cannot be decrypted, and must be entered again.' })
  keyUnreadable!: boolean;
  @Field({ description: "True for the one in the routers' settings, which is read-only." })
  fromEnvironment!: boolean;
  @Field(() => [ProviderModel]) models!: ProviderModel[];
}

@ObjectType({ description: 'A kind of provider, with its defaults.' })
export class ProviderKind {
  @Field() kind!: string;
  @Field() label!: string;
  @Field(() => String, { nullable: true }) baseUrl?: string;
  @Field(() => String, { nullable: true }) defaultModel?: string;
  @Field(() => Int) contextTokens!: number;
  @Field() needsKey!: boolean;
}

@ObjectType()
export class ModelChoice {
  @Field(() => ModelPurpose) purpose!: contracts.Purpose;
  @Field(() => String, { nullable: true, description: 'What an admin chose, if anything.' })
  chosen?: string;
  @Field(() => String, { nullable: true, description: 'What is used. Null is the offline model.' })
  model?: string;
}

@ObjectType()
export class ModelTest implements contracts.ModelTest {
  @Field() ok!: boolean;
  @Field() message!: string;
  @Field(() => Int, { description: 'Until the first token, or the failure.' }) durationMs!: number;
}

@InputType()
export class ProviderInput implements models.ProviderInput {
  @Field() name!: string;
  @Field({ description: 'One of `providerKinds`.' }) kind!: string;
  @Field(() => String, { nullable: true, description: "The default is the kind's." })
  baseUrl?: string | null;
}

@InputType({ description: 'What is left out takes its default: for prices and fallback, none.' })
export class ModelInput implements models.ModelInput {
  @Field({ description: 'What its provider calls it.' }) name!: string;
  @Field(() => Int, { nullable: true }) contextTokens?: number | null;
  @Field(() => Int, { nullable: true }) maxOutputTokens?: number | null;
  @Field(() => Float, PRICE) inputPrice?: number | null;
  @Field(() => Float, PRICE) cachedInputPrice?: number | null;
  @Field(() => Float, PRICE) outputPrice?: number | null;
  @Field(() => String, { nullable: true, description: "Another model's id." })
  fallback?: string | null;
}
