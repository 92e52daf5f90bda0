import js from '@eslint/js';
import nx from '@nx/eslint-plugin';
import reactHooks from 'eslint-plugin-react-hooks';
import { defineConfig } from 'eslint/config';
import globals from 'globals';
import typescript from 'typescript-eslint';

/** The libraries that each library may import. */
const LAYERS = {
  contracts: [],
  platform: ['contracts'],
  servers: ['contracts', 'platform'],
  models: ['contracts', 'platform'],
  search: ['contracts', 'platform', 'models'],
  access: ['contracts', 'platform'],
  ledger: ['contracts', 'platform'],
  knowledge: ['contracts', 'platform'],
  runs: ['contracts', 'platform', 'access', 'ledger'],
  agent: ['contracts', 'platform', 'access', 'ledger', 'runs', 'models', 'knowledge'],
};
const libraries = Object.keys(LAYERS).map((name) => `lib:${name}`);

function boundaries(extra = []) {
  const allow = (sourceTag, tags) => ({ sourceTag, onlyDependOnLibsWithTags: [...tags, ...extra] });
  const depConstraints = [
    ...Object.entries(LAYERS).map(([name, below]) =>
      allow(
        `lib:${name}`,
        below.map((library) => `lib:${library}`),
      ),
    ),
    allow('lib:testing', [...libraries, 'lib:testing']),
    allow('app:service', libraries),
    allow('app:web', []),
    allow('app:cli', [...libraries, 'app:service']),
  ];
  return {
    '@nx/enforce-module-boundaries': [
      'error',
      {
        depConstraints,
        checkDynamicDependenciesExceptions: ['@waggle/**'],
        ignoredCircularDependencies: [['testing', '*']],
      },
    ],
  };
}

const tests = ['**/*.test.{ts,tsx}', 'e2e/**'];

export default defineConfig(
  { ignores: ['dist', '.tmp', '.nx', '**/generated', '**/node_modules'] },
  js.configs.recommended,
  typescript.configs.recommended,
  {
    languageOptions: { globals: globals.node },
    plugins: { '@nx': nx },
    rules: {
      eqeqeq: ['error', 'smart'],
      '@typescript-eslint/no-unused-vars': ['error', { ignoreRestSiblings: true }],
    },
  },
  { files: ['{apps,libs}/**'], rules: boundaries() },
  {
    files: ['{apps,libs,bench}/**/*.{ts,tsx}'],
    ignores: tests,
    extends: [typescript.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      '@typescript-eslint/no-non-null-assertion': 'error',
      '@typescript-eslint/no-unused-vars': ['error', { ignoreRestSiblings: true }],
    },
  },
  {
    files: ['apps/web/src/**/*.{ts,tsx}'],
    extends: [reactHooks.configs.flat.recommended],
    languageOptions: { globals: globals.browser },
  },
  { files: tests, languageOptions: { globals: globals.jest } },
  { files: ['{apps,libs}/**/*.test.{ts,tsx}'], rules: boundaries(['lib:testing']) },
);
