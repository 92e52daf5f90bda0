import { Controller } from '@nestjs/common';
import type { ModelTest, Offering, RequestOf } from '@waggle/contracts';
import { Models } from '@waggle/models';
import { Answers } from '@waggle/platform';

/** For the gateway, which has no provider's settings and calls no model. */
@Controller()
export class ModelsController {
  constructor(private readonly models: Models) {}

  @Answers('models.environment')
  environment(): Offering {
    return this.models.environment;
  }

  @Answers('models.test')
  test(request: RequestOf<'models.test'>): Promise<ModelTest> {
    return this.models.test(request);
  }
}
