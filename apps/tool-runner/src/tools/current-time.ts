import { Injectable } from '@nestjs/common';
import type { ToolResult } from '@waggle/contracts';
import { z } from 'zod';
import type { Tool } from './tool.js';

const input = z.object({});

const localTime = new Intl.DateTimeFormat('en-GB', { dateStyle: 'full', timeStyle: 'short' });
const { timeZone } = localTime.resolvedOptions();

@Injectable()
export class CurrentTime implements Tool<typeof input> {
  readonly name = 'current_time';
  readonly description = 'Get the current date and time.';
  readonly input = input;
  readonly risk = 'read';
  readonly repeatable = true;

  run(): ToolResult {
    const now = new Date();
    return { ok: true, text: `${now.toISOString()} (${localTime.format(now)} in ${timeZone})` };
  }
}
