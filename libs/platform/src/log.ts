import { Injectable } from '@nestjs/common';
import { messageOf } from '@waggle/contracts';
import { pino, type Logger } from 'pino';
import { Settings } from './settings/index.js';

/** `error` may be anything thrown. */
type Fields = Record<string, unknown>;

/** Errors from clients carry their requests and rows, so only message and stack are written. */
function describeError(error: unknown) {
  return { message: messageOf(error), stack: error instanceof Error ? error.stack : undefined };
}

/** JSON lines on stderr. Give it ids, never prompts, file contents or keys. */
@Injectable()
export class Log {
  private readonly logger: Logger;

  constructor(settings: Settings) {
    const options = { level: settings.WAGGLE_LOG_LEVEL, serializers: { error: describeError } };
    this.logger = pino(options, process.stderr);
  }

  debug(message: string, fields: Fields = {}): void {
    this.logger.debug(fields, message);
  }

  info(message: string, fields: Fields = {}): void {
    this.logger.info(fields, message);
  }

  warn(message: string, fields: Fields = {}): void {
    this.logger.warn(fields, message);
  }

  error(message: string, fields: Fields = {}): void {
    this.logger.error(fields, message);
  }
}
