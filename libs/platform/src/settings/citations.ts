import { milliseconds, whole } from './setting.js';

export const citationSettings = {
  WAGGLE_JUDGE_MAX_CLAIMS: whole(0, 100_000)
    .default(200)
    .describe('Claims in one run that the fast model judges; 0 leaves citations to the rules.'),
  WAGGLE_JUDGE_BATCH: whole(1, 100).default(8).describe('How many of them one call judges.'),
  WAGGLE_JUDGE_PARALLEL: whole(1, 100).default(6).describe('How many such calls run at once.'),
  WAGGLE_JUDGE_TIMEOUT_MS: milliseconds()
    .default(20_000)
    .describe('How long an answer waits for all of them. What is left stays unverified.'),
};
