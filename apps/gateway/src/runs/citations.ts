import { Field, Int, ObjectType } from '@nestjs/graphql';
import * as contracts from '@waggle/contracts';
import { enumOf } from '../graphql/enums.js';
import { Verdict } from './enums.js';

const CitationReason = enumOf('CitationReason', contracts.CitationReason.options);

@ObjectType({
  description: 'One per claim and source number cited for it, dangling numbers included.',
})
export class Citation {
  @Field(() => String)
  claim!: string;

  @Field(() => Int, { description: 'Where the claim starts in the answer, in UTF-16 code units.' })
  start!: number;

  @Field(() => Int, { description: 'Where it ends, after its markers.' })
  end!: number;

  @Field(() => Int, { description: '0 for an unknown URL outside any cited claim.' })
  sourceNumber!: number;

  @Field(() => String, {
    nullable: true,
    description: 'The evidence for the verdict, or else the sentences closest to the claim.',
  })
  passage?: string;

  @Field(() => Verdict)
  verdict!: contracts.Verdict;

  @Field(() => CitationReason)
  reason!: contracts.CitationReason;

  @Field(() => String, {
    nullable: true,
    description: 'The URL, figure, date or quotation that no source holds.',
  })
  offending?: string;
}

@ObjectType({ description: "An answer's claims by their verdicts. Each counts once." })
export class ClaimCounts {
  @Field(() => Int)
  total!: number;

  @Field(() => Int, { description: 'A citation of it is supported, and none is unsupported.' })
  supported!: number;

  @Field(() => Int, { description: 'A citation of it is unsupported.' })
  unsupported!: number;

  @Field(() => Int)
  unverified!: number;
}

export function presentCitation(
  citation: contracts.Citation,
  sourceText?: string | null,
): Citation {
  const { place, number, span = [0, 0], ...rest } = citation;
  const passage = sourceText?.slice(...span).trim();
  return { ...rest, start: place[0], end: place[1], sourceNumber: number, passage };
}

export function countClaims(citations: contracts.Citation[]): ClaimCounts {
  const placesOf = (wanted: contracts.Verdict[]) =>
    new Set(
      citations.filter(({ verdict }) => wanted.includes(verdict)).map(({ place }) => place[0]),
    );
  const total = placesOf(contracts.Verdict.options).size;
  const settled = placesOf(['SUPPORTED', 'UNSUPPORTED']).size;
  const unsupported = placesOf(['UNSUPPORTED']).size;
  return { total, supported: settled - unsupported, unsupported, unverified: total - settled };
}
