import type { Service } from '@waggle/platform';
import { GatewayModule } from './gateway.module.js';

export const service: Service = { module: GatewayModule, servesHttp: true };
