-- What the sweep looks through.
CREATE INDEX "runs_due" ON "runs" ("due_at") WHERE "due_at" IS NOT NULL;

-- Which turn of a conversation is next.
CREATE INDEX "runs_open_turns" ON "runs" ("conversation_id", "turn")
  WHERE "parent_id" IS NULL AND "status" IN ('QUEUED', 'RUNNING', 'WAITING');

-- A person's list of runs.
CREATE INDEX "runs_of_person" ON "runs" ("workspace_id", "person_id", "id")
  WHERE "parent_id" IS NULL;

CREATE UNIQUE INDEX "runs_idempotency" ON "runs" ("workspace_id", "person_id", "idempotency_key")
  WHERE "idempotency_key" IS NOT NULL;
