import { DIALECTS, SIGNATURE, type DialectName } from './dialects.js';
import type { ChatMessage, ChatRequest } from './types.js';

/** Gives the provider's complaint about a request, if it has one. */
type Rule = (body: ChatRequest, dialect: DialectName) => string | false | undefined;

const callsIn = (body: ChatRequest) => body.messages.flatMap((each) => each.tool_calls ?? []);
const forcesTool = ({ tool_choice: choice }: ChatRequest) =>
  choice === 'required' || typeof choice === 'object';

const shape: Rule = (body) => {
  if (!body.model) return 'you must provide a model parameter';
  if (!Array.isArray(body.messages) || body.messages.length === 0) return "'messages' is empty";
  if (body.stream_options && !body.stream) return "'stream_options' needs 'stream' to be true";
  if (body.tools?.length === 0) return "Invalid 'tools': empty array";
  if (body.tool_choice && !body.tools) return "'tool_choice' is only allowed with 'tools'";
  const cap = body.max_completion_tokens ?? body.max_tokens ?? 1;
  return (!Number.isInteger(cap) || cap < 1) && 'the output limit must be an integer of 1 or more';
};

const contents: Rule = (body) => {
  for (const { role, content, tool_calls: calls } of body.messages) {
    if (!['system', 'user', 'assistant', 'tool'].includes(role)) return `Invalid role '${role}'`;
    if (calls?.length === 0) return "Invalid 'tool_calls': empty array";
    const isEmpty = role === 'tool' ? typeof content !== 'string' : !calls && !content;
    if (isEmpty) return `A message with role '${role}' must have content`;
    if (/\p{Surrogate}/u.test(content)) return 'The body is not valid JSON: lone surrogate';
  }
};

const toolNames: Rule = (body) => {
  const offered = (body.tools ?? []).map((tool) => tool.function.name);
  if (new Set(offered).size < offered.length) return 'Tool names must be unique';
  const names = [...offered, ...callsIn(body).map((call) => call.function.name)];
  const bad = names.find((name) => !/^[a-zA-Z0-9_-]{1,64}$/.test(name));
  return bad !== undefined && `Invalid function name '${bad}'`;
};

const toolResults: Rule = (body) => {
  let open = new Set<string | undefined>();
  const unanswered = () =>
    `An assistant message with 'tool_calls' must be followed by tool messages responding to each 'tool_call_id'. Missing: ${[...open].join(', ')}`;
  for (const message of body.messages) {
    if (message.role === 'tool') {
      if (open.delete(message.tool_call_id)) continue;
      return "Messages with role 'tool' must be a response to a preceding message with 'tool_calls'";
    }
    if (open.size > 0) return unanswered();
    const ids = message.tool_calls?.map((call) => call.id) ?? [];
    open = new Set(ids);
    if (open.has('') || open.size < ids.length) return 'Tool call ids must be set and unique';
  }
  return open.size > 0 && unanswered();
};

const roleOrder: Rule = ({ messages }, dialect) => {
  const outOfTurn = ({ role }: ChatMessage, at: number) =>
    role === 'system' ? at > 0 : role !== 'tool' && role === messages[at - 1]?.role;
  const broken = DIALECTS[dialect].alternates && messages.some(outOfTurn);
  return broken && 'Conversation roles must alternate user/assistant/user/assistant/...';
};

const earlierArguments: Rule = (body, dialect) => {
  if (!DIALECTS[dialect].parsesArguments) return false;
  try {
    for (const call of callsIn(body)) JSON.parse(call.function.arguments);
  } catch {
    return 'Failed to parse tool call arguments as JSON';
  }
};

const OWN_RULES: Partial<Record<DialectName, Rule>> = {
  openai(body) {
    if (body.max_tokens !== undefined) {
      return "Unsupported parameter: 'max_tokens'. Use 'max_completion_tokens' instead.";
    }
    const refusesTools = /^gpt-(5\.6|6-sol)/.test(body.model) && body.reasoning_effort !== 'none';
    return body.tools && refusesTools && "Function tools need reasoning_effort to be 'none'";
  },
  deepseek(body) {
    if (forcesTool(body)) return 'Thinking mode does not support this tool_choice';
    if (body.response_format?.type === 'json_schema') return 'This response_format is unavailable';
    const bare = body.messages.some(
      (message) => message.role === 'assistant' && typeof message.reasoning_content !== 'string',
    );
    return body.tools && bare && 'The reasoning_content must be passed back to the API.';
  },
  qwen: (body) => forcesTool(body) && 'tool_choice cannot be forced in thinking mode',
  openrouter(body) {
    const details = body.messages.flatMap((message) => message.reasoning_details ?? []);
    return details.some(({ signature }) => signature !== SIGNATURE) && 'Invalid reasoning_details';
  },
  gemini(body) {
    const valid: unknown[] = [SIGNATURE, 'skip_thought_signature_validator'];
    const unsigned = body.messages.some(
      ({ tool_calls: calls }) =>
        calls && !valid.includes(calls[0]?.extra_content?.google?.thought_signature),
    );
    return unsigned && 'Function call is missing a thought_signature in functionCall parts.';
  },
};

const RULES = [shape, contents, toolNames, toolResults, roleOrder, earlierArguments];

/** Why the provider would answer 400, if it would. */
export function complaintAbout(body: ChatRequest, dialect: DialectName): string | undefined {
  for (const rule of [...RULES, OWN_RULES[dialect]]) {
    const complaint = rule?.(body, dialect);
    if (complaint) return complaint;
  }
}
