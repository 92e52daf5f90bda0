import { Controller } from '@nestjs/common';
import type { ModelTest, RequestOf, WebEnvironment } from '@waggle/contracts';
import { Answers } from '@waggle/platform';
import { WebSearch } from '@waggle/search';

@Controller()
export class WebController {
  constructor(private readonly search: WebSearch) {}

  @Answers('web.environment')
  environment(): WebEnvironment {
    return this.search.environment();
  }

  @Answers('web.test')
  test(request: RequestOf<'web.test'>): Promise<ModelTest> {
    return this.search.test(request);
  }
}
