import { WaggleError } from '@waggle/contracts';
import type { Api } from '../api/api.js';
import {
  PendingApprovalsDocument,
  type PrintedApprovalFragment as Approval,
} from '../generated/graphql.js';
import type { ApprovalPolicy } from '../options.js';
import { progress } from '../output.js';
import { whileOpen } from '../terminal/while-open.js';
import { decide, type Decision } from './decide.js';
import { describeOpenApproval, howToDecide } from './describe.js';
import { promptForDecision } from './prompt.js';

const UNATTENDED = 'Nobody is there to approve this. Go on without it.';

/** Deals with the approvals of one run and its tasks, as the policy says. */
export class ApprovalDesk {
  private readonly announced = new Set<string>();

  constructor(
    private readonly api: Api,
    private readonly runId: string,
    private readonly policy: ApprovalPolicy,
    private readonly signal: AbortSignal,
  ) {}

  /** False if the run is to be left waiting. */
  async attend(): Promise<boolean> {
    for (;;) {
      const pending = await this.pending();
      const [approval] = pending;
      if (!approval) return true;
      const decision = await this.decisionOn(approval);
      if (decision) await this.submit(approval, decision);
      else if (await this.isOpen(approval)) {
        for (const each of pending) this.announce(each, each === approval);
        return this.policy === 'wait';
      }
    }
  }

  private async pending(): Promise<Approval[]> {
    const variables = { runId: this.runId };
    const { run } = await this.api.request(PendingApprovalsDocument, variables, this.signal);
    return run.pendingApprovals;
  }

  private async isOpen({ id }: Approval): Promise<boolean> {
    return (await this.pending()).some((approval) => approval.id === id);
  }

  private announce(approval: Approval, isFirst: boolean): void {
    if (this.announced.has(approval.id)) return;
    const isOnScreen = isFirst && this.policy === 'prompt';
    progress(isOnScreen ? howToDecide(approval) : describeOpenApproval(approval));
    this.announced.add(approval.id);
  }

  private async decisionOn(approval: Approval): Promise<Decision | undefined> {
    if (this.policy === 'prompt') return this.prompt(approval);
    // Whether a call took effect is for a person to say, so no policy answers that.
    const denies = this.policy === 'deny' && approval.kind === 'CALL';
    return denies ? { approve: false, reason: UNATTENDED } : undefined;
  }

  /** The prompt goes away if the approval is decided elsewhere, or expires. */
  private prompt(approval: Approval): Promise<Decision | undefined> {
    const isOpen = () => this.isOpen(approval);
    return whileOpen(isOpen, this.signal, (signal) => promptForDecision(approval, signal));
  }

  /** A decision that did not get through leaves the approval open, and it is asked again. */
  private async submit({ id }: Approval, decision: Decision): Promise<void> {
    try {
      await decide(this.api, id, decision);
    } catch (error) {
      const isLate = error instanceof WaggleError && error.code === 'CONFLICT';
      const canMend = error instanceof WaggleError && error.code === 'BAD_USER_INPUT';
      if (isLate || (canMend && this.policy === 'prompt')) progress(error.message);
      else await this.api.transport.outlast(error, this.signal);
    }
  }
}
