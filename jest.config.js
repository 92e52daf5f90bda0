import { readFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';

const { paths } = JSON.parse(readFileSync('tsconfig.base.json', 'utf8')).compilerOptions;

const shared = {
  testEnvironment: 'node',
  extensionsToTreatAsEsm: ['.ts'],
  transform: { '\\.ts$': '@swc/jest' },
  modulePathIgnorePatterns: ['<rootDir>/(\\.tmp|\\.nx|dist|bench/peers)/'],
  moduleNameMapper: {
    ...Object.fromEntries(
      Object.entries(paths).map(([name, [path]]) => [`^${name}$`, `<rootDir>/${path}`]),
    ),
    '^(\\.{1,2}/.*)\\.js$': '$1',
  },
};

export default {
  testTimeout: 60_000,
  // Most tests wait on servers, so even two cores keep two workers busy.
  maxWorkers: Math.max(2, Math.floor(availableParallelism() / 2)),
  projects: [
    { ...shared, displayName: 'unit', testMatch: ['<rootDir>/(apps|libs)/**/*.test.ts'] },
    {
      ...shared,
      displayName: 'e2e',
      testMatch: ['<rootDir>/e2e/**/*.test.ts'],
      globalSetup: '<rootDir>/scripts/jest/global-setup.js',
      globalTeardown: '<rootDir>/scripts/jest/global-teardown.js',
    },
  ],
};
