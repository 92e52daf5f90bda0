import { Controller } from '@nestjs/common';
import { Audit, Policies } from '@waggle/access';
import {
  notAllowed,
  WaggleError,
  type ReplyOf,
  type RequestOf,
  type ToolListing,
  type ToolPreview,
  type ToolRequest,
} from '@waggle/contracts';
import { Answers, Blobs, Bus, fitsReply, pack, Settings } from '@waggle/platform';
import { callHappening } from '@waggle/runs';
import type { Offer } from '../offer.js';
import { Toolbox } from '../toolbox.js';
import { CallsAtWork } from './calls-at-work.js';

function outlasts(work: Promise<unknown>, ms: number): Promise<boolean> {
  return new Promise((resolve) => {
    const timer = setTimeout(resolve, ms, true);
    const ended = () => {
      clearTimeout(timer);
      resolve(false);
    };
    work.then(ended, ended);
  });
}

@Controller()
export class CallsController {
  constructor(
    private readonly toolbox: Toolbox,
    private readonly calls: CallsAtWork,
    private readonly policies: Policies,
    private readonly audit: Audit,
    private readonly settings: Settings,
    private readonly blobs: Blobs,
    private readonly bus: Bus,
  ) {}

  @Answers('tools.ping')
  ping(): true {
    return true;
  }

  @Answers('tools.list')
  list({ workspaceId }: RequestOf<'tools.list'>): Promise<ToolListing[]> {
    return this.toolbox.list(workspaceId);
  }

  @Answers('tools.preview')
  async preview(request: ToolRequest): Promise<ToolPreview> {
    const checked = await this.toolbox.preview(await this.allowedOffer(request), request);
    // The person still sees the exact arguments.
    return fitsReply(this.bus, JSON.stringify(checked))
      ? checked
      : { ok: checked.ok, text: 'Too large.' };
  }

  @Answers('tools.run')
  async run(request: ToolRequest): Promise<ReplyOf<'tools.run'>> {
    const offer = await this.allowedOffer(request);
    if (offer.listing.risk !== 'read' || !offer.listing.repeatable) {
      throw new WaggleError('FORBIDDEN', `${request.tool} runs only under a claim.`);
    }
    const call = this.calls.begin(request, offer);
    // Its caller would soon take the silence for a death, and have the call run again.
    const isSlow = await outlasts(call.result, this.settings.WAGGLE_SERVER_TIMEOUT_MS / 2);
    if (isSlow && !this.calls.closing) {
      const admission = await this.calls.claim(request, offer, call).catch(() => undefined);
      if (admission === 'started') return { claimed: true };
    }

    return pack(this.bus, this.blobs, await call.result);
  }

  @Answers('tools.start')
  async start(request: ToolRequest): Promise<ReplyOf<'tools.start'>> {
    const offer = await this.toolbox.find(request);
    if (this.calls.closing) throw new WaggleError('UNAVAILABLE', 'This tool-runner is stopping.');
    const admission = await this.calls.claim(request, offer);
    return typeof admission === 'string' ? {} : admission;
  }

  /** For what changes nothing. A claim makes its own check, against PostgreSQL. */
  private async allowedOffer(request: ToolRequest): Promise<Offer> {
    const offer = await this.toolbox.find(request);
    const { names } = offer.listing;
    const authority = await this.policies.authority(request, request.warrant.grants, names);
    const { allowed, reason } = authority.rule(names);
    if (allowed) return offer;
    const refusal = notAllowed(request.tool, reason);
    await this.audit.recordFolded(callHappening('tool.refused', request, authority, { refusal }));
    throw new WaggleError('FORBIDDEN', refusal);
  }
}
