import { Module } from '@nestjs/common';
import { AccessModule } from '@waggle/access';
import { Agents } from './agents/agents.js';
import { Approvals } from './approvals/approvals.js';
import { Conversations } from './conversations/conversations.js';
import { Runs } from './conversations/runs.js';
import { Effects } from './effects/effects.js';
import { Announcer } from './journal/announcer.js';
import { Journal } from './journal/journal.js';
import { Parts } from './journal/parts.js';
import { Transactions } from './journal/transaction.js';
import { Feeds } from './streams/feeds.js';
import { LiveText } from './streams/live-text.js';
import { Controls } from './waking/controls.js';
import { Endings } from './waking/endings.js';
import { Sweeper } from './waking/sweeper.js';
import { Waker } from './waking/waker.js';
import { Claims } from './work/claims.js';
import { RunWorkers } from './work/run-workers.js';

const exported = [
  Agents,
  Approvals,
  Controls,
  Conversations,
  Effects,
  Feeds,
  Journal,
  LiveText,
  Parts,
  Runs,
  RunWorkers,
  Transactions,
  Waker,
];

@Module({
  imports: [AccessModule],
  providers: [...exported, Announcer, Claims, Endings, Sweeper],
  exports: exported,
})
export class RunsModule {}
