-- CreateTable
CREATE TABLE "mcp_servers" (
    "id" UUID NOT NULL,
    "workspace_id" UUID NOT NULL,
    "name" TEXT NOT NULL,
    "enabled" BOOLEAN NOT NULL DEFAULT true,
    "url" TEXT,
    "command" TEXT,
    "args" TEXT[],
    "private_network" BOOLEAN NOT NULL DEFAULT false,
    "sealed_secrets" TEXT,
    "secret_names" TEXT[],
    "unset_secrets" TEXT[],
    "plugin" TEXT,
    "version" INTEGER NOT NULL DEFAULT 1,
    "tools" TEXT NOT NULL DEFAULT '[]',
    "choices" JSONB NOT NULL DEFAULT '[]',
    "protocol" TEXT,
    "healthy" BOOLEAN,
    "checked_at" TIMESTAMPTZ(3),
    "last_error" TEXT,
    "last_error_at" TIMESTAMPTZ(3),

    CONSTRAINT "mcp_servers_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "memory_entries" (
    "id" UUID NOT NULL,
    "workspace_id" UUID NOT NULL,
    "shelf" INTEGER NOT NULL,
    "revision" INTEGER NOT NULL,
    "kind" TEXT NOT NULL,
    "text" TEXT NOT NULL,
    "owner_id" UUID,
    "due_on" TEXT,
    "done" BOOLEAN NOT NULL,
    "pinned" BOOLEAN NOT NULL,
    "deleted" BOOLEAN NOT NULL,
    "content_hash" TEXT NOT NULL,
    "author_id" UUID NOT NULL,
    "source_run_id" UUID,
    "at" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "memory_entries_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "memory_revisions" (
    "entry_id" UUID NOT NULL,
    "revision" INTEGER NOT NULL,
    "action" TEXT NOT NULL,
    "kind" TEXT NOT NULL,
    "text" TEXT NOT NULL,
    "owner_id" UUID,
    "due_on" TEXT,
    "done" BOOLEAN NOT NULL,
    "pinned" BOOLEAN NOT NULL,
    "deleted" BOOLEAN NOT NULL,
    "content_hash" TEXT NOT NULL,
    "author_id" UUID NOT NULL,
    "source_run_id" UUID,
    "at" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "memory_revisions_pkey" PRIMARY KEY ("entry_id","revision")
);

-- CreateTable
CREATE TABLE "memory_proposals" (
    "id" UUID NOT NULL,
    "workspace_id" UUID NOT NULL,
    "person_id" UUID NOT NULL,
    "conversation_id" UUID NOT NULL,
    "run_id" UUID NOT NULL,
    "kind" TEXT NOT NULL,
    "text" TEXT NOT NULL,
    "due_on" TEXT,
    "content_hash" TEXT NOT NULL,
    "status" TEXT NOT NULL DEFAULT 'pending',
    "created_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "memory_proposals_pkey" PRIMARY KEY ("id")
);

-- CreateIndex
CREATE UNIQUE INDEX "mcp_servers_workspace_id_name_key" ON "mcp_servers"("workspace_id", "name");

-- CreateIndex
CREATE INDEX "memory_entries_workspace_id_id_idx" ON "memory_entries"("workspace_id", "id");

-- CreateIndex
CREATE INDEX "memory_entries_workspace_id_shelf_revision_idx" ON "memory_entries"("workspace_id", "shelf", "revision");

-- CreateIndex
CREATE INDEX "memory_entries_workspace_id_pinned_idx" ON "memory_entries"("workspace_id", "pinned");

-- CreateIndex
CREATE INDEX "memory_proposals_workspace_id_person_id_status_id_idx" ON "memory_proposals"("workspace_id", "person_id", "status", "id");

-- CreateIndex
CREATE UNIQUE INDEX "memory_proposals_conversation_id_content_hash_key" ON "memory_proposals"("conversation_id", "content_hash");

-- AddForeignKey
ALTER TABLE "memory_revisions" ADD CONSTRAINT "memory_revisions_entry_id_fkey" FOREIGN KEY ("entry_id") REFERENCES "memory_entries"("id") ON DELETE RESTRICT ON UPDATE CASCADE;
