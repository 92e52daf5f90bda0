import { amount, milliseconds, whole } from './setting.js';

export const runSettings = {
  WAGGLE_MAX_MESSAGE_CHARS: whole(1, 10_000_000)
    .default(100_000)
    .describe('The longest message that a person can send.'),
  WAGGLE_MAX_STEPS: whole(1, 100_000).default(25).describe('Model calls in one turn of one agent.'),
  WAGGLE_MAX_TOOL_CALLS: whole(1, 1000)
    .default(32)
    .describe('Tool calls that are run from one reply of the model.'),
  WAGGLE_MAX_TASKS: whole(0, 1000)
    .default(12)
    .describe('Tasks that an agent may split a goal into; 0 turns splitting off.'),
  WAGGLE_PARALLEL_TASKS: whole(1, 1000).default(3).describe('How many of them run at once.'),
  WAGGLE_RUN_MAX_TOKENS: whole(1, 2 ** 31 - 1)
    .default(2_000_000)
    .describe(
      'Input plus output tokens for a run and its descendants. A message can ask for fewer.',
    ),
  WAGGLE_RUN_MAX_COST: amount()
    .default(5)
    .describe("The same in money, in the currency of the model's prices, where those are set."),
  WAGGLE_RUN_TIMEOUT_MS: milliseconds()
    .default(600_000)
    .describe('Active work in one run. Waiting does not count.'),
  WAGGLE_LONG_RUN_TIMEOUT_MS: milliseconds()
    .default(3_600_000)
    .describe('The same for a run of research or of a swarm.'),
  WAGGLE_MAX_REPEATS: whole(2, 100_000)
    .default(5)
    .describe('Steps with the same calls and the same results before the agent must answer.'),
  WAGGLE_APPROVAL_TTL_MS: milliseconds()
    .default(86_400_000)
    .describe('How long an approval waits for a decision before it expires.'),
  WAGGLE_MODEL_ATTEMPTS: whole(1, 100)
    .default(4)
    .describe('Tries at one model call, when the provider is down, busy or cut off.'),
  WAGGLE_MODEL_BACKOFF_MS: milliseconds()
    .default(1000)
    .describe('The pause before the second try. It doubles with each further one.'),
  WAGGLE_MODEL_MAX_BACKOFF_MS: milliseconds()
    .default(120_000)
    .describe('The longest such pause, also when the provider asks for more.'),
  WAGGLE_TOOL_TIMEOUT_MS: milliseconds()
    .default(120_000)
    .describe('How long one tool call may take.'),
  WAGGLE_TOOL_RESULT_TOKENS: whole(100, 10_000_000)
    .default(12_000)
    .describe('The most of one tool result that the model gets at a time.'),
  WAGGLE_MAX_IMPORT_BYTES: whole(1024, 500 * 2 ** 20)
    .default(100 * 2 ** 20)
    .describe('The largest exported run that can be imported.'),
  WAGGLE_WORKER_CONCURRENCY: whole(1, 10_000)
    .default(256)
    .describe('Runs that one process works on at once.'),
  WAGGLE_LEASE_MS: milliseconds(500)
    .default(10_000)
    .describe('How long a silent worker keeps its run or tool call.'),
  WAGGLE_SWEEP_MS: milliseconds(50)
    .default(1000)
    .describe('How often expired leases, timers and lost jobs are looked for.'),
  WAGGLE_MAX_CRASHES: whole(1, 1000)
    .default(5)
    .describe('Crashes in a row, with no progress between them, before a run fails.'),
  WAGGLE_DELTA_MS: milliseconds(0)
    .default(25)
    .describe('How long streamed text is gathered before it is sent on.'),
  WAGGLE_SWARM_UPDATE_MS: milliseconds(10)
    .default(400)
    .describe('The shortest time between two updates of a swarm for one subscriber.'),
  WAGGLE_EXPORT_ROWS: whole(1, 100_000)
    .default(200)
    .describe('Rows of each table or chart in an answer that is exported as Markdown or DOCX.'),
  WAGGLE_EXPORT_TIMEOUT_MS: milliseconds(100)
    .default(5000)
    .describe('How long the gateway may work on exporting one answer.'),
  WAGGLE_STREAM_POLL_MS: milliseconds(50)
    .default(5000)
    .describe('How often a subscription rechecks access and looks for events that it missed.'),
};
