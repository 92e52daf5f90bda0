import { Field, InputType, ObjectType } from '@nestjs/graphql';
import type { EngineInput } from '@waggle/search';

@ObjectType()
export class SearchEngineOption {
  @Field() name!: string;
  @Field({ description: 'The default, until the engine is connected.' }) value!: string;
  @Field(() => [String], { nullable: true }) choices?: string[];
}

@ObjectType({ description: 'A kind of search engine, and how this instance is connected to it.' })
export class SearchEngine {
  @Field() kind!: string;
  @Field() label!: string;
  @Field() needsKey!: boolean;
  @Field() connected!: boolean;
  @Field({ description: 'Connected, and not left out by WAGGLE_SEARCH_PROVIDERS.' })
  inUse!: boolean;
  @Field({ description: 'Then it cannot be changed here.' }) fromEnvironment!: boolean;
  @Field(() => String, { nullable: true }) baseUrl?: string;
  @Field() hasKey!: boolean;
  @Field() keyUnreadable!: boolean;
  @Field(() => [SearchEngineOption]) options!: SearchEngineOption[];
}

@ObjectType({ description: 'A host that pages may be read from although it is not public.' })
export class AllowedHost {
  @Field() host!: string;
  @Field() fromEnvironment!: boolean;
}

@InputType()
export class SearchEngineOptionInput {
  @Field() name!: string;
  @Field() value!: string;
}

@InputType()
export class SearchEngineInput implements EngineInput {
  @Field() kind!: string;
  @Field(() => String, { nullable: true, description: "The default is the kind's." })
  baseUrl?: string | null;
  @Field(() => [SearchEngineOptionInput], { nullable: true })
  options?: SearchEngineOptionInput[] | null;
}
