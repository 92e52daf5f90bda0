import { useEffectEvent, useLayoutEffect, useRef, type ReactNode } from 'react';

const NEAR_END_PX = 24;
/** The latest answer, where blocks follow it and no approval waits below them. */
const ANSWER_OVER_BLOCKS = 'article:last-of-type:not(:has(> section)) > .markdown:has(~ figure)';

/** Scrolls to each new turn, and follows a growing one until the reader scrolls up. */
export function Transcript(props: { latestId?: string; growing: boolean; children: ReactNode }) {
  const viewport = useRef<HTMLDivElement>(null);
  const position = useRef({ following: true, top: 0 });

  const broughtIntoView = useRef<Element>(null);

  /** Blocks stand below their answer, and must not push it off the screen. */
  function toEnd() {
    const view = viewport.current;
    if (!view) return;
    const answer = view.querySelector(ANSWER_OVER_BLOCKS);
    if (!answer) return view.scrollTo({ top: view.scrollHeight });
    const end = answer.getBoundingClientRect().bottom - view.getBoundingClientRect().top;
    const way = end - view.clientHeight / 2;
    if (way > 0 || broughtIntoView.current !== answer) view.scrollBy({ top: way });
    broughtIntoView.current = answer;
    position.current.top = view.scrollTop;
  }
  const onResize = useEffectEvent(() => props.growing && position.current.following && toEnd());

  useLayoutEffect(() => {
    position.current.following = true;
    toEnd();
  }, [props.latestId]);

  useLayoutEffect(() => {
    if (position.current.following) toEnd();
  }, [props.growing]);

  useLayoutEffect(() => {
    const observer = new ResizeObserver(() => onResize());
    for (const content of viewport.current?.children ?? []) observer.observe(content);
    return () => observer.disconnect();
  }, []);

  return (
    <div
      ref={viewport}
      className="relative flex-1 overflow-y-auto"
      onScroll={({ currentTarget: { scrollTop: top, scrollHeight, clientHeight } }) => {
        const atEnd = scrollHeight - top - clientHeight < NEAR_END_PX;
        const { following, top: before } = position.current;
        position.current = { following: atEnd || (following && top >= before), top };
      }}
    >
      <div className="column pb-4">{props.children}</div>
    </div>
  );
}
