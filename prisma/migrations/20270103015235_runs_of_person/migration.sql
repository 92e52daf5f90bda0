-- A person's list of runs. person_id is never null: naming it keeps this index from queries that
-- do not name a person, whose plans, if made on a nearly empty table, would walk through all of it.
DROP INDEX "runs_of_person";
CREATE INDEX "runs_of_person" ON "runs" ("workspace_id", "person_id", "id")
  WHERE "parent_id" IS NULL AND "person_id" IS NOT NULL;
