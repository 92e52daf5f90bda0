import { Readable } from 'node:stream';
import { runInNewContext } from 'node:vm';
import { Controller, Get, Param, Query, Res } from '@nestjs/common';
import type { Caller } from '@waggle/access';
import { WaggleError } from '@waggle/contracts';
import { Settings } from '@waggle/platform';
import type { Run } from '@waggle/runs';
import type { Response } from 'express';
import { sendDownload } from '../../files/download.js';
import { Allow, CurrentCaller } from '../../guard/decorators.js';
import { RunAccess } from '../run-access.js';
import { RunDetails } from '../run-details.js';
import { RunResolver } from '../run.resolver.js';
import type { Answered, Report } from './report.js';

interface Format {
  write: (report: Report) => Buffer | Promise<Buffer>;
}

/** By their extension. */
const FORMATS = new Map<string, () => Promise<Format>>([
  ['md', () => import('./markdown.js')],
  ['docx', () => import('./docx.js')],
]);

const TOO_INTRICATE =
  'This answer is too long or too deeply nested to export (WAGGLE_EXPORT_TIMEOUT_MS). Copy its text instead.';

@Controller()
export class ReportsController {
  constructor(
    private readonly access: RunAccess,
    private readonly details: RunDetails,
    private readonly fields: RunResolver,
    private readonly settings: Settings,
  ) {}

  @Allow('signedIn')
  @Get('api/runs/:id/report')
  async download(
    @CurrentCaller() caller: Caller,
    @Param('id') id: string,
    @Query('format') extension: string = 'md',
    @Res() response: Response,
  ): Promise<void> {
    const run = await this.access.run(caller, id);
    const load = FORMATS.get(extension);
    if (!load) throw new WaggleError('BAD_USER_INPUT', 'format must be md or docx.');
    const answered = await this.answered(run);
    const [{ write }, { reportOf }] = await Promise.all([load(), import('./report.js')]);
    const file = await this.inTime(() =>
      write(reportOf(answered, this.settings.WAGGLE_EXPORT_ROWS)),
    );
    const download = { name: `waggle-answer-${run.id}.${extension}`, bytes: file.length };
    await sendDownload(response, download, Readable.from([file]));
  }

  private async answered(run: Run): Promise<Answered> {
    const { queued, research, answer, finished } = await this.details.summary(run);
    if (!answer.trim()) throw new WaggleError('CONFLICT', 'This run has no answer to export.');
    const [sources, blocks] = await Promise.all([
      this.fields.sources(run),
      this.fields.blocks(run),
    ]);
    return {
      question: research?.question ?? queued?.text ?? '',
      completed: finished?.status === 'COMPLETED',
      citations: finished?.citations ?? [],
      ...{ answer, sources, blocks },
    };
  }

  /** Some Markdown takes the parser minutes. Only a script's time-out can cut that short. */
  private inTime<Result>(work: () => Result): Result {
    try {
      const timeout = this.settings.WAGGLE_EXPORT_TIMEOUT_MS;
      return runInNewContext('work()', { work }, { timeout }) as Result;
    } catch (cause) {
      const { code, name } = cause as NodeJS.ErrnoException;
      if (code !== 'ERR_SCRIPT_EXECUTION_TIMEOUT' && name !== 'RangeError') throw cause;
      throw new WaggleError('BAD_USER_INPUT', TOO_INTRICATE, { cause });
    }
  }
}
