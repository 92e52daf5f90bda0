import type { PlannedStep } from '@waggle/contracts';

const PLACES = {
  files: ['search_knowledge', 'list_dir', 'read_file', 'query_table'],
  web: ['web_search', 'read_page'],
};

/** Where a text asks several questions, each of them. Otherwise the whole of it. */
function questionsIn(text: string): string[] {
  const questions = text.split(/(?<=[?？])/).flatMap((part) => part.trim() || []);
  return questions.length > 1 && questions.every((part) => /[?？]$/.test(part))
    ? questions
    : [text];
}

/** A plan that needs no planner: each question, in each place that there are tools for. */
export function defaultPlan(
  question: string,
  available: string[],
  maxSteps: number,
): PlannedStep[] {
  const places = Object.entries(PLACES)
    .map(([place, tools]) => ({ place, tools: tools.filter((tool) => available.includes(tool)) }))
    .filter(({ place, tools }) =>
      tools.includes(place === 'web' ? 'web_search' : 'search_knowledge'),
    );
  const parts = questionsIn(question);
  const questions = parts.length * places.length <= maxSteps ? parts : [question];
  const steps = questions.flatMap((part, index) =>
    places.map(({ place, tools }) => ({
      id: questions.length > 1 ? `${place}_${index + 1}` : place,
      question: part,
      tools,
      needs: [],
    })),
  );
  return steps.slice(-maxSteps);
}
