import type { ParseKeys } from 'i18next';
import {
  Bot,
  Boxes,
  Cable,
  CircleHelp,
  FolderGit2,
  Globe,
  History,
  KeyRound,
  MailPlus,
  Plug,
  Puzzle,
  Settings2,
  Sparkles,
  SquareTerminal,
  Users,
  type LucideIcon,
} from 'lucide-react';
import { lazy, type ComponentType } from 'react';
import type { WorkspaceRole } from '../generated/graphql.js';

export interface AdminSection {
  path: string;
  title: ParseKeys;
  icon: LucideIcon;
  /** Its content, under the area's header. It may have `Routes` of its own. */
  View: ComponentType;
  /** Who has it in their list. The server decides what they may do there. */
  roles: WorkspaceRole[];
}

const ADMINS: WorkspaceRole[] = ['ADMIN'];
const MEMBERS: WorkspaceRole[] = [...ADMINS, 'MEMBER'];
const EVERYONE: WorkspaceRole[] = [...MEMBERS, 'VIEWER'];

function section(
  path: string,
  title: ParseKeys,
  icon: LucideIcon,
  load: () => Promise<{ default: ComponentType }>,
  roles = EVERYONE,
): AdminSection {
  return { path, title, icon, View: lazy(load), roles };
}

/** At `paths.admin`, in this order. */
export const WORKSPACE_SECTIONS = [
  section('members', 'members.title', Users, () => import('../people/members.js')),
  section(
    'invitations',
    'invitations.title',
    MailPlus,
    () => import('../people/invitations.js'),
    ADMINS,
  ),
  section(
    'agents',
    'profiles.title',
    Bot,
    () => import('../profiles/profiles-section.js'),
    MEMBERS,
  ),
  section(
    'capabilities',
    'capabilities.title',
    KeyRound,
    () => import('../capabilities/capabilities-section.js'),
    MEMBERS,
  ),
  section('why', 'why.title', CircleHelp, () => import('../capabilities/why-section.js'), MEMBERS),
  section('mcp', 'mcp.title', Cable, () => import('../mcp/mcp-section.js'), ADMINS),
  section('skills', 'skills.title', Sparkles, () => import('../skills/skills-section.js')),
  section(
    'plugins',
    'plugins.title',
    Puzzle,
    () => import('../plugins/plugins-section.js'),
    ADMINS,
  ),
  section('audit', 'audit.title', History, () => import('../audit/workspace-audit.js'), MEMBERS),
  section('general', 'general.title', Settings2, () => import('../people/general.js')),
];

/** At `paths.instance`, for instance admins. */
export const INSTANCE_SECTIONS = [
  section('users', 'users.title', Users, () => import('../people/users.js')),
  section('workspaces', 'workspaces.title', Boxes, () => import('../people/workspaces.js')),
  section('providers', 'providers.title', Plug, () => import('../providers/providers-section.js')),
  section('web', 'web.title', Globe, () => import('../web/web-section.js')),
  section('folders', 'folders.title', FolderGit2, () => import('../folders/folders-section.js')),
  section(
    'commands',
    'commands.title',
    SquareTerminal,
    () => import('../folders/commands-section.js'),
  ),
  section('audit', 'audit.title', History, () => import('../audit/instance-audit.js')),
];
