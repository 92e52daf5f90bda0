import { Injectable } from '@nestjs/common';
import { canonicalUrl, readingsOfUrls, webUrl, type RunEvent } from '@waggle/contracts';
import { Sources, type Source } from '@waggle/knowledge';
import { Journal } from '@waggle/runs';

const EVENTS: RunEvent['type'][] = [
  'run.queued',
  'run.steered',
  'tool.finished',
  'approval.requested',
];

/** Gives the URLs that a source vouches for. `afterWrite`: an agent may have written files by then. */
type Reading = (source: Source, afterWrite: boolean) => string[];

/** An upload is a person's. A file of the folder could be one that the agent has just made. */
const ofFile: Reading = ({ text = '', fileId }, afterWrite) =>
  fileId || !afterWrite ? readingsOfUrls(text) : [];

/**
 * The tools whose sources a model cannot dictate. The output of any other, such as code, SQL or a
 * server that echoes, may be the model's own text. So may a snippet, which can repeat its query.
 */
const READINGS = new Map<string, Reading>([
  ['web_search', ({ url = '' }) => [url]],
  ['read_page', ({ url = '', text = '' }) => [url, ...readingsOfUrls(text)]],
  ['read_file', ofFile],
  ['search_knowledge', ofFile],
]);

/** A task's brief is a model's text, also once a fork has made it a root's message. */
function saidByPerson(event: RunEvent): string[] {
  if (event.type === 'run.steered') return [event.text];
  const isMessage = event.type === 'run.queued' && !event.parentId && !event.wasTask;
  return isMessage && event.text ? [event.text] : [];
}

function bestMatch(wanted: URL, candidates: string[]): URL | undefined {
  const name = canonicalUrl(wanted);
  const same = [...new Set(candidates)]
    .flatMap((text) => webUrl(text) ?? [])
    .filter((url) => canonicalUrl(url) === name);
  return same.find(({ href }) => href === wanted.href) ?? same[0];
}

/** The URLs of a conversation that no model made up, and that therefore carry nothing out. */
@Injectable()
export class GivenUrls {
  constructor(
    private readonly journal: Journal,
    private readonly sources: Sources,
  ) {}

  /** Gives the URL as it was given, since a model could hide data in its own spelling of it. */
  async find(conversationId: string, wanted: URL): Promise<URL | undefined> {
    const events = await this.journal.ofConversation(conversationId, EVENTS);
    const said = events.flatMap(saidByPerson).join('\n');
    return (
      bestMatch(wanted, readingsOfUrls(said, { withoutScheme: true })) ??
      bestMatch(wanted, await this.inSources(conversationId, events))
    );
  }

  private async inSources(conversationId: string, events: RunEvent[]): Promise<string[]> {
    const readers = new Map<string, (source: Source) => string[]>();
    // No tool writes to the folder without an approval.
    const firstWrite = events.findIndex(({ type }) => type === 'approval.requested');
    for (const [at, event] of events.entries()) {
      if (event.type !== 'tool.finished') continue;
      const read = READINGS.get(event.tool);
      const afterWrite = firstWrite >= 0 && at > firstWrite;
      for (const { id } of event.sources ?? []) {
        if (read && !readers.has(id)) readers.set(id, (source) => read(source, afterWrite));
      }
    }
    const sources = await this.sources.get(conversationId, [...readers.keys()]);
    return sources.flatMap((source) => readers.get(source.id)?.(source) ?? []);
  }
}
