-- CreateEnum
CREATE TYPE "workspace_role" AS ENUM ('ADMIN', 'MEMBER', 'VIEWER');

-- CreateEnum
CREATE TYPE "token_kind" AS ENUM ('SESSION', 'API', 'SETTING', 'TERMINAL', 'SETUP');

-- CreateTable
CREATE TABLE "users" (
    "id" UUID NOT NULL,
    "username" TEXT NOT NULL,
    "username_key" TEXT NOT NULL,
    "password_hash" TEXT,
    "instance_admin" BOOLEAN NOT NULL DEFAULT false,
    "first" BOOLEAN,
    "created_at" TIMESTAMPTZ NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "users_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "workspaces" (
    "id" UUID NOT NULL,
    "name" TEXT NOT NULL,
    "first" BOOLEAN,
    "created_at" TIMESTAMPTZ NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "workspaces_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "memberships" (
    "user_id" UUID NOT NULL,
    "workspace_id" UUID NOT NULL,
    "role" "workspace_role" NOT NULL,

    CONSTRAINT "memberships_pkey" PRIMARY KEY ("user_id","workspace_id")
);

-- CreateTable
CREATE TABLE "tokens" (
    "id" UUID NOT NULL,
    "user_id" UUID NOT NULL,
    "kind" "token_kind" NOT NULL,
    "name" TEXT NOT NULL,
    "digest" TEXT NOT NULL,
    "created_at" TIMESTAMPTZ NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "expires_at" TIMESTAMPTZ,
    "revoked_at" TIMESTAMPTZ,

    CONSTRAINT "tokens_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "files" (
    "id" UUID NOT NULL,
    "workspace_id" UUID NOT NULL,
    "person_id" UUID NOT NULL,
    "name" TEXT NOT NULL,
    "bytes" INTEGER NOT NULL,
    "status" TEXT NOT NULL DEFAULT 'processing',
    "error" TEXT,
    "progress" DOUBLE PRECISION NOT NULL DEFAULT 0,
    "page_count" INTEGER,
    "scanned_pages" INTEGER[] DEFAULT ARRAY[]::INTEGER[],
    "char_count" INTEGER NOT NULL DEFAULT 0,
    "passage_count" INTEGER NOT NULL DEFAULT 0,
    "term_count" INTEGER NOT NULL DEFAULT 0,
    "epoch" INTEGER NOT NULL DEFAULT 0,
    "attempts" INTEGER NOT NULL DEFAULT 0,
    "lease_until" TIMESTAMPTZ DEFAULT CURRENT_TIMESTAMP,
    "created_at" TIMESTAMPTZ NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "files_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "attachments" (
    "conversation_id" UUID NOT NULL,
    "file_id" UUID NOT NULL,
    "workspace_id" UUID NOT NULL,
    "name" TEXT NOT NULL,

    CONSTRAINT "attachments_pkey" PRIMARY KEY ("conversation_id","file_id")
);

-- CreateTable
CREATE TABLE "passages" (
    "file_id" UUID NOT NULL,
    "start" INTEGER NOT NULL,
    "workspace_id" UUID NOT NULL,
    "text" TEXT NOT NULL,
    "page" INTEGER,
    "heading" TEXT,

    CONSTRAINT "passages_pkey" PRIMARY KEY ("file_id","start")
);

-- CreateTable
CREATE TABLE "postings" (
    "file_id" UUID NOT NULL,
    "bucket" SMALLINT NOT NULL,
    "segment" INTEGER NOT NULL,
    "workspace_id" UUID NOT NULL,
    "entries" BYTEA NOT NULL,

    CONSTRAINT "postings_pkey" PRIMARY KEY ("file_id","bucket","segment")
);

-- CreateTable
CREATE TABLE "usage" (
    "conversation_id" UUID NOT NULL,
    "workspace_id" UUID NOT NULL,
    "person_id" UUID NOT NULL,
    "run_id" UUID NOT NULL,
    "created_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "cost" BIGINT,
    "seq" INTEGER NOT NULL,
    "input_tokens" INTEGER NOT NULL,
    "output_tokens" INTEGER NOT NULL,
    "cached_tokens" INTEGER NOT NULL,
    "reasoning_tokens" INTEGER NOT NULL,
    "estimated" BOOLEAN NOT NULL,
    "model" TEXT NOT NULL,

    CONSTRAINT "usage_pkey" PRIMARY KEY ("conversation_id","seq")
);

-- CreateTable
CREATE TABLE "conversations" (
    "id" UUID NOT NULL,
    "workspace_id" UUID NOT NULL,
    "owner_id" UUID NOT NULL,
    "title" TEXT NOT NULL,
    "imported" BOOLEAN NOT NULL DEFAULT false,
    "last_seq" INTEGER NOT NULL,
    "turns" INTEGER NOT NULL,
    "context_turn" INTEGER NOT NULL DEFAULT 1,
    "created_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "updated_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "conversations_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "runs" (
    "id" UUID NOT NULL,
    "workspace_id" UUID NOT NULL,
    "conversation_id" UUID NOT NULL,
    "person_id" UUID NOT NULL,
    "root_id" UUID NOT NULL,
    "parent_id" UUID,
    "turn" INTEGER NOT NULL,
    "kind" TEXT NOT NULL,
    "agent" TEXT NOT NULL,
    "status" TEXT NOT NULL,
    "first_seq" INTEGER NOT NULL,
    "last_seq" INTEGER NOT NULL,
    "epoch" INTEGER NOT NULL DEFAULT 0,
    "wake" INTEGER NOT NULL DEFAULT 0,
    "due_at" TIMESTAMPTZ(3),
    "crashes" INTEGER NOT NULL DEFAULT 0,
    "crash_reason" TEXT,
    "interrupted" BOOLEAN NOT NULL DEFAULT false,
    "cancel_requested" BOOLEAN NOT NULL DEFAULT false,
    "max_tokens" INTEGER NOT NULL,
    "max_cost" BIGINT NOT NULL,
    "held_tokens" BIGINT NOT NULL DEFAULT 0,
    "held_cost" BIGINT NOT NULL DEFAULT 0,
    "holding" BOOLEAN NOT NULL DEFAULT false,
    "allowed_tools" TEXT[] DEFAULT ARRAY[]::TEXT[],
    "idempotency_key" TEXT,
    "created_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "runs_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "events" (
    "conversation_id" UUID NOT NULL,
    "run_id" UUID NOT NULL,
    "created_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "seq" INTEGER NOT NULL,
    "version" SMALLINT NOT NULL,
    "type" TEXT NOT NULL,
    "data" JSON NOT NULL,

    CONSTRAINT "events_pkey" PRIMARY KEY ("conversation_id","seq")
);

-- CreateTable
CREATE TABLE "parts" (
    "workspace_id" UUID NOT NULL,
    "hash" TEXT NOT NULL,
    "content" TEXT NOT NULL,

    CONSTRAINT "parts_pkey" PRIMARY KEY ("workspace_id","hash")
);

-- CreateTable
CREATE TABLE "inbox" (
    "run_id" UUID NOT NULL,
    "wake" INTEGER NOT NULL,
    "data" JSON NOT NULL,

    CONSTRAINT "inbox_pkey" PRIMARY KEY ("run_id","wake")
);

-- CreateTable
CREATE TABLE "approvals" (
    "id" UUID NOT NULL,
    "workspace_id" UUID NOT NULL,
    "conversation_id" UUID NOT NULL,
    "person_id" UUID NOT NULL,
    "run_id" UUID NOT NULL,
    "root_id" UUID NOT NULL,
    "seq" INTEGER NOT NULL,
    "call_key" TEXT NOT NULL,
    "round" INTEGER NOT NULL,
    "digest" TEXT NOT NULL,
    "status" TEXT NOT NULL,
    "by_allowance" BOOLEAN NOT NULL DEFAULT false,
    "reason" TEXT,
    "decided_by" UUID,
    "decided_at" TIMESTAMPTZ(3),
    "expires_at" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "approvals_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "effects" (
    "run_id" UUID NOT NULL,
    "call_key" TEXT NOT NULL,
    "round" INTEGER NOT NULL,
    "lease_until" TIMESTAMPTZ(3) NOT NULL,
    "result" JSON,

    CONSTRAINT "effects_pkey" PRIMARY KEY ("run_id","call_key","round")
);

-- CreateTable
CREATE TABLE "sources" (
    "conversation_id" UUID NOT NULL,
    "id" TEXT NOT NULL,
    "workspace_id" UUID NOT NULL,
    "title" TEXT NOT NULL,
    "url" TEXT,
    "file_id" UUID,
    "page" INTEGER,
    "heading" TEXT,
    "text" TEXT,

    CONSTRAINT "sources_pkey" PRIMARY KEY ("conversation_id","id")
);

-- CreateTable
CREATE TABLE "source_numbers" (
    "root_id" UUID NOT NULL,
    "conversation_id" UUID NOT NULL,
    "ids" TEXT[],

    CONSTRAINT "source_numbers_pkey" PRIMARY KEY ("root_id")
);

-- CreateIndex
CREATE UNIQUE INDEX "users_username_key_key" ON "users"("username_key");

-- CreateIndex
CREATE UNIQUE INDEX "users_first_key" ON "users"("first");

-- CreateIndex
CREATE UNIQUE INDEX "workspaces_first_key" ON "workspaces"("first");

-- CreateIndex
CREATE INDEX "memberships_workspace_id_idx" ON "memberships"("workspace_id");

-- CreateIndex
CREATE UNIQUE INDEX "tokens_digest_key" ON "tokens"("digest");

-- CreateIndex
CREATE INDEX "tokens_user_id_kind_idx" ON "tokens"("user_id", "kind");

-- CreateIndex
CREATE INDEX "files_workspace_id_person_id_idx" ON "files"("workspace_id", "person_id");

-- CreateIndex
CREATE INDEX "files_lease_until_idx" ON "files"("lease_until");

-- CreateIndex
CREATE INDEX "attachments_file_id_idx" ON "attachments"("file_id");

-- CreateIndex
CREATE UNIQUE INDEX "attachments_conversation_id_name_key" ON "attachments"("conversation_id", "name");

-- CreateIndex
CREATE INDEX "conversations_workspace_id_owner_id_updated_at_id_idx" ON "conversations"("workspace_id", "owner_id", "updated_at", "id");

-- CreateIndex
CREATE INDEX "runs_conversation_id_turn_idx" ON "runs"("conversation_id", "turn");

-- CreateIndex
CREATE INDEX "approvals_root_id_idx" ON "approvals"("root_id");

-- CreateIndex
CREATE INDEX "approvals_workspace_id_person_id_status_id_idx" ON "approvals"("workspace_id", "person_id", "status", "id");

-- CreateIndex
CREATE UNIQUE INDEX "approvals_run_id_call_key_round_key" ON "approvals"("run_id", "call_key", "round");

-- CreateIndex
CREATE INDEX "sources_file_id_idx" ON "sources"("file_id");

-- AddForeignKey
ALTER TABLE "memberships" ADD CONSTRAINT "memberships_user_id_fkey" FOREIGN KEY ("user_id") REFERENCES "users"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "memberships" ADD CONSTRAINT "memberships_workspace_id_fkey" FOREIGN KEY ("workspace_id") REFERENCES "workspaces"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "tokens" ADD CONSTRAINT "tokens_user_id_fkey" FOREIGN KEY ("user_id") REFERENCES "users"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "attachments" ADD CONSTRAINT "attachments_file_id_fkey" FOREIGN KEY ("file_id") REFERENCES "files"("id") ON DELETE CASCADE ON UPDATE CASCADE;
