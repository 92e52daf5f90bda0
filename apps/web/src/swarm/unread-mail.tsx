import { useQuery } from '@apollo/client/react';
import type { ReactNode } from 'react';
import { ErrorNotice } from '../design/notice.js';
import { UnreadMailDocument } from '../generated/graphql.js';
import { MailRows } from './mail-rows.js';
import { useRefetchAt, type Swarm } from './use-swarm.js';

const SHOWN_OPEN = 3;

interface Props {
  swarm: Swarm;
  recipient: string;
  /** The heading. */
  children: ReactNode;
}

/** Payloads can be long, so they are fetched only when the list of envelopes has changed. */
export function UnreadMail(props: Props) {
  const waiting = props.swarm.conversation?.waitingMail ?? [];
  const own = waiting.filter(({ recipient }) => recipient === props.recipient);
  return own.length > 0 && <Rows {...props} senders={own.map(({ sender }) => sender).join()} />;
}

function Rows({ swarm: { id }, recipient, senders, children }: Props & { senders: string }) {
  const query = useQuery(UnreadMailDocument, { variables: { id }, fetchPolicy: 'no-cache' });
  useRefetchAt(senders, query);
  const all = (query.data ?? query.previousData)?.conversation.unreadMail ?? [];
  const mail = all.filter((envelope) => envelope.recipient === recipient);
  return (
    <section className="flex flex-col gap-2 py-3 print:hidden">
      {children}
      <MailRows scope="unread" mail={mail} open={mail.length <= SHOWN_OPEN} />
      <ErrorNotice error={query.error} retry={query.refetch} />
    </section>
  );
}
