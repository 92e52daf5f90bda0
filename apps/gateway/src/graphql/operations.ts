import { Injectable } from '@nestjs/common';
import { GraphQLSchemaHost } from '@nestjs/graphql';
import { WaggleError } from '@waggle/contracts';
import { Settings } from '@waggle/platform';
import {
  execute,
  locatedError,
  OperationTypeNode,
  subscribe,
  type ExecutionArgs,
  type ExecutionResult,
  type FormattedExecutionResult,
} from 'graphql';
import { Failures } from '../guard/failures.js';
import { Refusals } from '../guard/refusals.js';
import type { GraphqlContext, Visit } from '../guard/visit.js';
import { Documents, type Admitted, type Params, type Refused } from './documents.js';

export type Results = Required<Pick<AsyncIterator<ExecutionResult>, 'next' | 'return'>> &
  AsyncIterable<ExecutionResult>;

const DONE = { done: true, value: undefined } as const;

/** Calls `onEnd` once, however the stream ends. A failure after that is nobody's concern. */
function watched(
  results: Results,
  onErrors: (errors: readonly unknown[]) => Promise<void>,
  onEnd: () => void,
): Results {
  let open = true;
  const end = () => {
    if (open) onEnd();
    open = false;
  };
  return {
    async next() {
      try {
        const result = open ? await results.next() : DONE;
        if (result.done) end();
        else if (result.value.errors) await onErrors(result.value.errors);
        return result;
      } catch (error) {
        if (!open) return DONE;
        end();
        await onErrors([error]);
        throw error;
      }
    },
    return() {
      end();
      return results.return().catch(() => DONE);
    },
    [Symbol.asyncIterator]() {
      return this;
    },
  };
}

/** Runs operations for the streaming transports, and admits them for all three. */
@Injectable()
export class Operations {
  private readonly openByPerson = new Map<string, number>();

  constructor(
    private readonly host: GraphQLSchemaHost,
    private readonly documents: Documents,
    private readonly failures: Failures,
    private readonly refusals: Refusals,
    private readonly settings: Settings,
  ) {}

  admit(params: Params): Admitted | Refused {
    return this.documents.admit(this.host.schema, params);
  }

  argumentsFor({ document, operationName, variableValues }: Admitted, visit: Visit): ExecutionArgs {
    const contextValue: GraphqlContext = { visit };
    return { schema: this.host.schema, document, operationName, variableValues, contextValue };
  }

  async start(operation: Admitted, visit: Visit): Promise<ExecutionResult | Results> {
    const args = this.argumentsFor(operation, visit);
    return operation.kind === OperationTypeNode.SUBSCRIPTION
      ? this.subscribe(args)
      : this.execute(args);
  }

  async execute(args: ExecutionArgs): Promise<ExecutionResult> {
    const result = await execute(args);
    await this.refusals.record((args.contextValue as GraphqlContext).visit, result.errors);
    return result;
  }

  async subscribe(args: ExecutionArgs): Promise<ExecutionResult | Results> {
    const { visit } = args.contextValue as GraphqlContext;
    const outcome = await subscribe(args);
    if (!(Symbol.asyncIterator in outcome)) {
      visit.end();
      await this.refusals.record(visit, outcome.errors);
      return outcome;
    }

    const person = visit.caller?.id ?? '';
    const results = watched(
      outcome,
      (errors) => this.refusals.record(visit, errors),
      () => {
        this.count(person, -1);
        visit.end();
      },
    );
    const limit = this.settings.WAGGLE_MAX_SUBSCRIPTIONS;
    if (this.count(person, 1) <= limit) return results;

    void results.return();
    const message = `You have ${limit} subscriptions open, which is the limit. Close some first.`;
    return { errors: [locatedError(new WaggleError('RATE_LIMITED', message), undefined)] };
  }

  format({ data, errors }: ExecutionResult): FormattedExecutionResult {
    return { errors: errors?.map((error) => this.failures.format(error)), data };
  }

  private count(person: string, change: number): number {
    const open = (this.openByPerson.get(person) ?? 0) + change;
    if (open > 0) this.openByPerson.set(person, open);
    else this.openByPerson.delete(person);
    return open;
  }
}
