-- DropIndex
DROP INDEX "files_workspace_id_person_id_idx";

-- DropIndex
DROP INDEX "sources_file_id_idx";

-- AlterTable
ALTER TABLE "attachments" ADD COLUMN     "forked_by" UUID;

-- AlterTable
ALTER TABLE "files" ADD COLUMN     "library_name" TEXT COLLATE "C",
ADD COLUMN     "pack_id" UUID,
ADD COLUMN     "pack_slot" INTEGER NOT NULL DEFAULT 0,
ADD COLUMN     "version" INTEGER NOT NULL DEFAULT 1;

-- AlterTable
ALTER TABLE "postings" RENAME COLUMN "file_id" TO "holder_id";

-- AlterTable
ALTER TABLE "sources" ADD COLUMN     "file_ids" UUID[] DEFAULT ARRAY[]::UUID[],
ADD COLUMN     "start" INTEGER;

-- CreateTable
CREATE TABLE "libraries" (
    "workspace_id" UUID NOT NULL,
    "revision" INTEGER NOT NULL,

    CONSTRAINT "libraries_pkey" PRIMARY KEY ("workspace_id")
);

-- CreateTable
CREATE TABLE "file_deletions" (
    "id" UUID NOT NULL,
    "workspace_id" UUID NOT NULL,
    "pack_id" UUID,
    "blob_keys" TEXT[],
    "due_at" TIMESTAMPTZ NOT NULL,

    CONSTRAINT "file_deletions_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "turn_texts" (
    "run_id" UUID NOT NULL,
    "workspace_id" UUID NOT NULL,
    "conversation_id" UUID NOT NULL,
    "person_id" UUID NOT NULL,
    "last_seq" INTEGER NOT NULL,
    "open" BOOLEAN NOT NULL,
    "text" TEXT NOT NULL,
    "terms" INTEGER[],

    CONSTRAINT "turn_texts_pkey" PRIMARY KEY ("run_id")
);

-- CreateTable
CREATE TABLE "turn_text_marks" (
    "id" INTEGER NOT NULL,
    "run_id" UUID NOT NULL,

    CONSTRAINT "turn_text_marks_pkey" PRIMARY KEY ("id")
);

-- CreateIndex
CREATE INDEX "file_deletions_due_at_idx" ON "file_deletions"("due_at");

-- CreateIndex
CREATE INDEX "turn_texts_terms_idx" ON "turn_texts" USING GIN ("terms");

-- CreateIndex
CREATE INDEX "turn_texts_workspace_id_person_id_run_id_idx" ON "turn_texts"("workspace_id", "person_id", "run_id");

-- CreateIndex
CREATE INDEX "turn_texts_conversation_id_idx" ON "turn_texts"("conversation_id");

-- CreateIndex
CREATE INDEX "attachments_forked_by_idx" ON "attachments"("forked_by");

-- CreateIndex
CREATE INDEX "files_workspace_id_person_id_id_idx" ON "files"("workspace_id", "person_id", "id");

UPDATE "sources" SET "file_ids" = ARRAY["file_id"] WHERE "file_id" IS NOT NULL;

-- What a deletion looks through. Sources from the web and the folder cost it nothing.
CREATE INDEX "sources_made_from" ON "sources" USING GIN ("file_ids") WHERE "file_ids" <> '{}';

CREATE UNIQUE INDEX "files_in_library" ON "files" ("workspace_id", "library_name", "version")
  WHERE "library_name" IS NOT NULL;

-- Versions that have taken the place of others.
CREATE INDEX "files_replacing" ON "files" ("workspace_id") WHERE "version" > 1 AND "status" = 'ready';

-- Small files that are still to be packed, and those that have been.
CREATE INDEX "files_loose" ON "files" ("workspace_id")
  WHERE "pack_id" IS NULL AND "status" = 'ready' AND "passage_count" BETWEEN 1 AND 255;
CREATE INDEX "files_packed" ON "files" ("pack_id") WHERE "pack_id" IS NOT NULL;

CREATE INDEX "turn_texts_open" ON "turn_texts" ("run_id") WHERE "open";

INSERT INTO "turn_text_marks" VALUES (1, '00000000-0000-0000-0000-000000000000');

CREATE FUNCTION "raise_library_revision"() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  INSERT INTO libraries AS known VALUES (OLD.workspace_id, 1)
  ON CONFLICT (workspace_id) DO UPDATE SET revision = known.revision + 1;
  RETURN NULL;
END $$;

-- Deferred, so that the revision's row is the last that any transaction locks.
CREATE CONSTRAINT TRIGGER "library_changed" AFTER UPDATE OF "library_name", "status" ON "files"
  DEFERRABLE INITIALLY DEFERRED FOR EACH ROW
  WHEN (OLD."library_name" IS NOT NULL OR NEW."library_name" IS NOT NULL)
  EXECUTE FUNCTION "raise_library_revision"();
CREATE CONSTRAINT TRIGGER "library_shrank" AFTER DELETE ON "files"
  DEFERRABLE INITIALLY DEFERRED FOR EACH ROW WHEN (OLD."library_name" IS NOT NULL)
  EXECUTE FUNCTION "raise_library_revision"();
