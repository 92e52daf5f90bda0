// node scripts/count-results.js JEST_JSON FAILED_CHECKS JEST_STATUS prints the last line of a CI run.
import { existsSync, readFileSync } from 'node:fs';

const [file = '', failedChecks, status] = process.argv.slice(2);
const jest = existsSync(file) ? JSON.parse(readFileSync(file, 'utf8')) : {};
const failedTests = (jest.numFailedTests ?? 0) + (jest.numRuntimeErrorTestSuites ?? 0);
// A run that failed with no test to blame, or never reported, is one failure.
const failed =
  Number(failedChecks) + (jest.success && status === '0' ? 0 : Math.max(failedTests, 1));
console.log(`${jest.numPassedTests ?? 0} passed, ${failed} failed`);
process.exitCode = failed > 0 ? 1 : 0;
