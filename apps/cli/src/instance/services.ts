import type { Service } from '@waggle/platform';

const LOADERS = {
  gateway: () => import('@waggle/gateway'),
  router: () => import('@waggle/router'),
  research: () => import('@waggle/research'),
  swarm: () => import('@waggle/swarm'),
  'tool-runner': () => import('@waggle/tool-runner'),
  intake: () => import('@waggle/intake'),
};

export type ServiceName = keyof typeof LOADERS;
export const SERVICE_NAMES = Object.keys(LOADERS) as ServiceName[];

export function loadServices(names: ServiceName[]): Promise<Service[]> {
  return Promise.all([...new Set(names)].map(async (name) => (await LOADERS[name]()).service));
}
