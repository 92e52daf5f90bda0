import type { ComponentType } from 'react';
import { AgentOption } from '../profiles/agent-option.js';
import { ResearchOption } from '../research/research-option.js';
import { SwarmOption } from '../swarm/swarm-option.js';
import { SearchOption } from '../web/search-option.js';
import type { OptionProps } from './draft.js';

/** The row under the message, in this order. Each sets its own fields of `sendMessage`. */
export const OPTIONS: ComponentType<OptionProps>[] = [
  // An `OptionMenu` makes one look like the others.
  AgentOption,
  ResearchOption,
  SearchOption,
  SwarmOption,
];
