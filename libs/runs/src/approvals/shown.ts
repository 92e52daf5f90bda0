import { Injectable } from '@nestjs/common';
import type { ToolRequest } from '@waggle/contracts';
import { Database } from '@waggle/platform';

const PREVIEWS = 'SELECT events.data FROM approvals JOIN events USING (conversation_id, seq)';

interface Row {
  data: { tool: string; preview?: string };
}

/** The previews that approvals were given on, for a tool whose effect its arguments do not fix. */
@Injectable()
export class ShownPreviews {
  constructor(private readonly database: Database) {}

  async of({ runId, callKey }: ToolRequest): Promise<string | undefined> {
    const [row] = await this.database.query<Row>(
      `${PREVIEWS} WHERE approvals.run_id = $1 AND call_key = $2 AND round = 0`,
      [runId, callKey],
    );
    return row?.data.preview;
  }

  /** Those of this tool that a person has approved in the run's tree, and no allowance. */
  async approvedInTree({ runId, tool }: ToolRequest): Promise<(string | undefined)[]> {
    const rows = await this.database.query<Row>(
      `${PREVIEWS} WHERE approvals.root_id = (SELECT root_id FROM runs WHERE id = $1)
         AND status = 'APPROVED' AND NOT by_allowance`,
      [runId],
    );
    return rows.filter(({ data }) => data.tool === tool).map(({ data }) => data.preview);
  }
}
