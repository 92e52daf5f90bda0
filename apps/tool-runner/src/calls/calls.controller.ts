import { Controller } from '@nestjs/common';
import {
  WaggleError,
  type ReplyOf,
  type RequestOf,
  type ToolListing,
  type ToolPreview,
  type ToolRequest,
} from '@waggle/contracts';
import { Answers, Blobs, Bus, newId } from '@waggle/platform';
import { Effects } from '@waggle/runs';
import { Toolbox } from '../toolbox.js';
import { CallsAtWork } from './calls-at-work.js';

/** Room for the envelope around a reply. */
const ENVELOPE_BYTES = 1024;

@Controller()
export class CallsController {
  constructor(
    private readonly toolbox: Toolbox,
    private readonly calls: CallsAtWork,
    private readonly effects: Effects,
    private readonly blobs: Blobs,
    private readonly bus: Bus,
  ) {}

  @Answers('tools.ping')
  ping(): true {
    return true;
  }

  @Answers('tools.list')
  list(caller: RequestOf<'tools.list'>): Promise<ToolListing[]> {
    return this.toolbox.list(caller);
  }

  @Answers('tools.preview')
  async preview(request: ToolRequest): Promise<ToolPreview> {
    const checked = await this.toolbox.preview(request, request.tool, request.arguments);
    // The person still sees the exact arguments.
    return this.fitsReply(JSON.stringify(checked))
      ? checked
      : { ok: checked.ok, text: 'Too large.' };
  }

  @Answers('tools.run')
  async run(request: ToolRequest): Promise<ReplyOf<'tools.run'>> {
    const { risk, repeatable } = await this.offeredTool(request);
    if (risk !== 'read' || !repeatable) {
      throw new WaggleError('FORBIDDEN', `${request.tool} runs only under a claim.`);
    }
    const result = await this.calls.run(request);
    const text = JSON.stringify(result);
    if (this.fitsReply(text)) return result;
    const blob = `results/${newId()}`;
    await this.blobs.put(blob, text);
    return { blob };
  }

  @Answers('tools.start')
  async start(request: ToolRequest): Promise<ReplyOf<'tools.start'>> {
    if (this.calls.closing) throw new WaggleError('UNAVAILABLE', 'This tool-runner is stopping.');
    const admission = await this.effects.claim(request, await this.offeredTool(request));
    if (admission === 'started') this.calls.runClaimed(request);
    return typeof admission === 'string' ? {} : admission;
  }

  private async offeredTool(request: ToolRequest): Promise<ToolListing> {
    const tool = (await this.toolbox.list(request)).find(({ name }) => name === request.tool);
    if (!tool) throw new WaggleError('FORBIDDEN', `${request.tool} is no longer available.`);
    return tool;
  }

  private fitsReply(json: string): boolean {
    return Buffer.byteLength(json) <= this.bus.maxBytes - ENVELOPE_BYTES;
  }
}
