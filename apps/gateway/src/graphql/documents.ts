import { hash } from 'node:crypto';
import { Injectable, Module } from '@nestjs/common';
import { Settings } from '@waggle/platform';
import {
  getOperationAST,
  GraphQLError,
  Kind,
  parse,
  validate,
  visit,
  type DocumentNode,
  type GraphQLSchema,
  type OperationTypeNode,
} from 'graphql';
import { LRUCache } from 'lru-cache';
import { weigh } from './weigh.js';

export interface Params {
  query: string;
  operationName?: string | null;
  variables?: Record<string, unknown> | null;
}

/** An operation that is valid and within the limits. */
export interface Admitted {
  kind: OperationTypeNode;
  document: DocumentNode;
  operationName?: string | null;
  variableValues?: Record<string, unknown> | null;
}

export interface Refused {
  errors: readonly GraphQLError[];
}

interface Checked {
  document: DocumentNode;
  /** The variables that feed a `first`. No others bear on the cost. */
  sizeVariables: string[];
  /** Operation names with page sizes that were found to be within the limits. */
  affordable: Set<string>;
}

/** A syntax tree takes some hundred bytes for each character of its source. */
const CACHE = { max: 1000, maxSize: 256 * 1024, maxEntrySize: 32 * 1024 };
const REMEMBERED_SIZES = 32;

function refusal(message: string): Refused {
  return { errors: [new GraphQLError(message)] };
}

function coded(code: string, errors: readonly GraphQLError[]): Refused {
  for (const error of errors) error.extensions.code = code;
  return { errors };
}

function survey(document: DocumentNode) {
  const repeats = new Map<string, number>();
  const sizeVariables = new Set<string>();
  visit(document, {
    Field({ alias, name }) {
      const { value } = alias ?? name;
      repeats.set(value, (repeats.get(value) ?? 0) + 1);
    },
    Argument({ name, value }) {
      if (name.value === 'first' && value.kind === Kind.VARIABLE)
        sizeVariables.add(value.name.value);
    },
  });
  return { repeats, sizeVariables: [...sizeVariables] };
}

/** Parses, validates and weighs each distinct document once, for all transports. */
@Injectable()
export class Documents {
  private readonly cache = new LRUCache<string, Checked>(CACHE);

  constructor(private readonly settings: Settings) {}

  admit(schema: GraphQLSchema, { query, operationName, variables }: Params): Admitted | Refused {
    const digest = hash('sha256', query);
    let checked = this.cache.get(digest);
    if (!checked) {
      const result = this.check(schema, query);
      if ('errors' in result) return result;
      checked = result;
      this.cache.set(digest, checked, { size: query.length });
    }

    const { document, sizeVariables, affordable } = checked;
    const operation = getOperationAST(document, operationName);
    if (!operation) return refusal("operationName must name one of the document's operations.");

    const sizes = sizeVariables.map((name) => {
      const size = variables?.[name];
      return typeof size === 'number' || size == null ? (size ?? 'default') : 'invalid';
    });
    const key = [operation.name?.value, ...sizes].join();
    if (!affordable.has(key)) {
      const { depth, cost } = weigh(schema, document, operation, variables ?? {});
      const refused = this.refuseWeight(depth, cost);
      if (refused) return refused;
      if (affordable.size >= REMEMBERED_SIZES) affordable.clear();
      affordable.add(key);
    }
    return { kind: operation.operation, document, operationName, variableValues: variables };
  }

  /** By the SHA-256 of its text, in hex. */
  cached(digest: string): DocumentNode | undefined {
    return this.cache.get(digest)?.document;
  }

  private check(schema: GraphQLSchema, query: string): Checked | Refused {
    const { WAGGLE_MAX_QUERY_TOKENS: maxTokens, WAGGLE_MAX_QUERY_REPEATS: most } = this.settings;
    // The parser keeps comments without counting them.
    if (query.split(/#[^\r\n]*/, maxTokens + 2).length > maxTokens + 1) {
      return refusal(`The query has over ${maxTokens} lines with comments.`);
    }
    try {
      const document = parse(query, { maxTokens });
      const { repeats, sizeVariables } = survey(document);
      // Validation compares all fields of one name with each other.
      const [repeated] = [...repeats].find(([, count]) => count > most) ?? [];
      if (repeated) {
        return refusal(`The query selects "${repeated}" over ${most} times. Use a fragment.`);
      }
      const errors = validate(schema, document, undefined, { maxErrors: 10 });
      if (errors.length > 0) return coded('GRAPHQL_VALIDATION_FAILED', errors);
      return { document, sizeVariables, affordable: new Set() };
    } catch (error) {
      if (error instanceof RangeError) return refusal('The query is nested too deeply.');
      if (error instanceof GraphQLError) return coded('GRAPHQL_PARSE_FAILED', [error]);
      throw error;
    }
  }

  private refuseWeight(depth: number, cost: number): Refused | undefined {
    const { WAGGLE_MAX_QUERY_DEPTH: maxDepth, WAGGLE_MAX_QUERY_COST: maxCost } = this.settings;
    if (depth > maxDepth) {
      return refusal(`The query is ${depth} levels deep, and the limit on depth is ${maxDepth}.`);
    }
    if (cost <= maxCost) return undefined;
    return refusal(
      `The query has a cost of ${cost}, and the limit is ${maxCost}. ` +
        'Ask for smaller pages or fewer fields.',
    );
  }
}

@Module({ providers: [Documents], exports: [Documents] })
export class DocumentsModule {}
