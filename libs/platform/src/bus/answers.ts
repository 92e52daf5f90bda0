import { applyDecorators, Catch, UseFilters, type RpcExceptionFilter } from '@nestjs/common';
import { MessagePattern } from '@nestjs/microservices';
import { WaggleError, type CallName } from '@waggle/contracts';
import { throwError, type Observable } from 'rxjs';
import { Log } from '../log.js';

/** Carries an expected failure to the caller with its code, and keeps any other in the log. */
@Catch()
class CallFailures implements RpcExceptionFilter<unknown> {
  constructor(private readonly log: Log) {}

  catch(error: unknown): Observable<never> {
    if (error instanceof WaggleError) {
      return throwError(() => ({ code: error.code, message: error.message }));
    }
    this.log.error('A call failed', { error });
    return throwError(() => ({ code: 'UNAVAILABLE', message: 'A service failed; see its log.' }));
  }
}

/** Marks the controller method that answers `bus.call(name, request)`. */
export function Answers(name: CallName): MethodDecorator {
  return applyDecorators(MessagePattern(name), UseFilters(CallFailures));
}
