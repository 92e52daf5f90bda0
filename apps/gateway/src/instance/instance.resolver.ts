import { readFileSync } from 'node:fs';
import { Field, Float, Int, ObjectType, Query, Resolver } from '@nestjs/graphql';
import { Accounts, FirstAdmin } from '@waggle/access';
import { WaggleError } from '@waggle/contracts';
import { Bus, packagePath, Settings } from '@waggle/platform';
import { Allow } from '../guard/decorators.js';

const { version } = JSON.parse(readFileSync(packagePath('package.json'), 'utf8')) as {
  version: string;
};

@ObjectType()
class Instance {
  @Field({ description: 'True until the first admin has a password.' }) needsSetup!: boolean;
  @Field({ description: 'True once any account has a password.' }) canSignIn!: boolean;
  @Field({ description: 'True when anyone may `register`.' }) openRegistration!: boolean;
  @Field() version!: string;
  @Field(() => Int) maxMessageChars!: number;
  @Field(() => Float) maxUploadBytes!: number;
}

@ObjectType()
class Model {
  @Field() name!: string;
  @Field() provider!: string;
  @Field({ description: 'True for the rule-based stand-in, which is no language model.' })
  offline!: boolean;
}

@Resolver()
export class InstanceResolver {
  constructor(
    private readonly firstAdmin: FirstAdmin,
    private readonly accounts: Accounts,
    private readonly bus: Bus,
    private readonly settings: Settings,
  ) {}

  @Allow('anyone')
  @Query(() => Instance, { description: 'Needs no sign-in.' })
  async instance(): Promise<Instance> {
    const needsSetup = await this.firstAdmin.needsSetup();
    return {
      needsSetup,
      canSignIn: !needsSetup || (await this.accounts.anyHasPassword()),
      openRegistration: this.settings.WAGGLE_OPEN_REGISTRATION,
      version,
      maxMessageChars: this.settings.WAGGLE_MAX_MESSAGE_CHARS,
      maxUploadBytes: this.settings.WAGGLE_MAX_UPLOAD_BYTES,
    };
  }

  @Allow('signedIn')
  @Query(() => Model, {
    nullable: true,
    description: 'The model that answers. Null while no router is running.',
  })
  async model(): Promise<Model | null> {
    try {
      return await this.bus.call('router.ping', {});
    } catch (error) {
      if (error instanceof WaggleError && error.code === 'UNAVAILABLE') return null;
      throw error;
    }
  }
}
