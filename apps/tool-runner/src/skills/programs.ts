import { realpath, stat } from 'node:fs/promises';
import { basename, dirname } from 'node:path';
import { Injectable, type OnApplicationShutdown } from '@nestjs/common';
import { Policies } from '@waggle/access';
import { madeFrom, type ToolRequest, type ToolResult } from '@waggle/contracts';
import { LIBRARY } from '@waggle/knowledge';
import { Settings } from '@waggle/platform';
import { diskFile, refusal, writeBundle, type ScriptLanguage, type Skill } from '@waggle/skills';
import { Folder, isWithin } from '../folder/folder.js';
import { isSecretPath } from '../folder/secrets.js';
import { ConversationFiles } from '../sandbox/conversation-files.js';
import { Copies, type Held } from '../sandbox/copies.js';
import { WORK, type Mount, type SandboxResult } from '../sandbox/sandbox.js';
import { Sandboxes } from '../sandbox/sandboxes.js';
import { contentOf } from '../sandbox/visible.js';
import { Outputs } from '../tools/outputs.js';
import { someOf } from '../tools/wording.js';
import { scriptsNamingLibrary } from './library-needs.js';

/** Where a program lies, with its skill's files beside it. They are in `WORK` too. */
const SKILL = '/skill';
const GENERATED = { python: '/program/main.py', javascript: '/program/main.js' };

/** One call of a skill. A trial has no `call`, and so no conversation. */
export interface Occasion {
  skill: Skill;
  call?: ToolRequest;
  signal: AbortSignal;
  /** Its arguments as text, which may name files of the library. */
  asked: string;
  /** The uploads that its input was made from. */
  fileIds: string[];
}

export type SkillProgram = { language: ScriptLanguage; input?: string; args?: string[] } & (
  { path: string } | { code: string }
);

/** Runs skills' programs in a sandbox. Each call writes to a new folder, so it can be repeated. */
@Injectable()
export class Programs implements OnApplicationShutdown {
  private copies?: Copies;

  constructor(
    private readonly sandboxes: Sandboxes,
    private readonly files: ConversationFiles,
    private readonly outputs: Outputs,
    private readonly policies: Policies,
    private readonly settings: Settings,
  ) {}

  onApplicationShutdown(): void {
    this.copies?.removeAll();
  }

  /** If `judge` finds that it worked, the files that it wrote become downloads and blocks. */
  async run(
    { skill, call, signal, asked, fileIds }: Occasion,
    program: SkillProgram,
    judge: (ran: SandboxResult) => ToolResult | Promise<ToolResult>,
  ): Promise<ToolResult> {
    const copies = (this.copies ??= new Copies(this.settings.WAGGLE_SANDBOX_IDLE_MS));
    const held: Held = [];
    try {
      const { language, input, args } = program;
      const file = 'code' in program ? GENERATED[language] : `${SKILL}/${program.path}`;
      const scratch = await copies.forOneRun(held);
      const code = 'code' in program ? program.code : '';
      const naming = [code, asked, await scriptsNamingLibrary(skill)].join('\n');
      const view = await this.conversationFiles(naming, call);
      const own = await Promise.all([
        this.ownFiles(skill, copies, held),
        ...skill.hostPaths.map((path) => this.hostData(path)),
      ]);
      const ran = await this.sandboxes.run({
        program: { language, file, args },
        mounts: [
          ...('code' in program ? [{ at: file, text: code }] : []),
          ...own.flat(),
          ...view.mounts,
        ],
        limits: { outputChars: this.settings.WAGGLE_SKILL_OUTPUT_CHARS },
        ...{ scratch, input, signal },
      });

      const judged = await judge(ran);
      const notes = naming.includes(LIBRARY) ? view.notes : [];
      const text = [judged.text, ...notes].join('\n');
      const result = madeFrom({ ...judged, text }, [...view.fileIds, ...fileIds]);
      if (!result.ok || ran.written.length === 0) return result;
      if (call) return await this.outputs.addTo(result, call, scratch, ran.written);
      return {
        ...result,
        text: `${result.text}\nIn a run, the person gets ${someOf(ran.written)}.`,
      };
    } finally {
      await Promise.all(held.map((release) => release()));
    }
  }

  private async ownFiles({ files }: Skill, copies: Copies, held: Held): Promise<Mount[]> {
    if (files.files.length === 0) return [];
    const folder = await copies.shared(files.id, held, async (place) => {
      await writeBundle(files, place);
      return new Folder(await realpath(place));
    });
    return [SKILL, WORK].map((at) => ({ at, folder }));
  }

  /** Secret files stay hidden, and so does the data folder, which holds every workspace's files. */
  private async hostData(path: string): Promise<Mount> {
    const name = basename(path);
    const [real, dataFolder, stats] = await Promise.all([
      realpath(path),
      realpath(this.settings.WAGGLE_DATA_DIR),
      stat(path),
    ]).catch(() => Promise.reject(refusal(`The skill's data ${name} is gone from the server.`)));
    const skillsFolder = `${dataFolder}/skills`;
    const isPrivate = isWithin(dataFolder, real) && !isWithin(skillsFolder, real);
    if (!name || isPrivate || isSecretPath(basename(real))) {
      throw refusal(`The skill's data ${name} is private, and no sandbox may see it.`);
    }
    const at = `${WORK}/${name}`;
    if (stats.isDirectory()) {
      return { at, folder: new Folder(real, isWithin(real, dataFolder) ? dataFolder : undefined) };
    }
    const { id } = diskFile(name, real, stats);
    const file = { path: name, realPath: real, stats };
    return { at, id, open: () => Promise.resolve(contentOf(new Folder(dirname(real)), file)) };
  }

  /** A skill opens no files to a run that may not read them. */
  private async conversationFiles(program: string, call?: ToolRequest) {
    const authority = call && (await this.policies.authority(call, call.warrant.grants));
    return call && authority?.rule(['tool:read_file']).allowed
      ? this.files.readOnly(call, program)
      : { mounts: [], fileIds: [], notes: [] };
  }
}
