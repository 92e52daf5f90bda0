// Without a project graph, ESLint skips the module-boundary rule and passes. This fails instead.
import { ESLint } from 'eslint';

const [result] = await new ESLint().lintText("import '@waggle/ledger';\n", {
  filePath: 'libs/models/src/forbidden.js',
});
if (!result?.messages.some(({ ruleId }) => ruleId === '@nx/enforce-module-boundaries')) {
  console.error('The module-boundary rule let a forbidden import pass, so it is not in force.');
  process.exit(1);
}
