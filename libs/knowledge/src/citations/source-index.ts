import type { Source } from '../sources/sources.js';
import { Holdings } from './figures/holdings.js';
import { Passages } from './passages.js';
import { Phrases } from './phrases.js';
import { scriptsOf } from './quotations.js';

const indexes = new WeakMap<Source, SourceIndex>();

/** One source, read once for any number of claims. Each part is built on first use. */
export class SourceIndex {
  readonly text: string;
  /** What the model was told of it beside its text. */
  readonly label: string;
  private built: {
    passages?: Passages;
    phrases?: Phrases;
    holdings?: Holdings;
    scripts?: Set<RegExp>;
  } = {};

  static of(source: Source): SourceIndex {
    const index = indexes.get(source) ?? new SourceIndex(source);
    indexes.set(source, index);
    return index;
  }

  private constructor({ text = '', title, heading, url, page }: Source) {
    this.text = text;
    this.label = [title, heading, url, page && `page ${page}`].filter(Boolean).join('\n');
  }

  get passages(): Passages {
    return (this.built.passages ??= new Passages(this.text));
  }

  get phrases(): Phrases {
    return (this.built.phrases ??= new Phrases(this.text));
  }

  get holdings(): Holdings {
    return (this.built.holdings ??= new Holdings(`${this.label}\n${this.text}`));
  }

  get scripts(): Set<RegExp> {
    return (this.built.scripts ??= scriptsOf(this.text));
  }
}
