-- CreateEnum
CREATE TYPE "second_person" AS ENUM ('NEVER', 'HIGH_RISK', 'ALWAYS');

-- AlterTable
ALTER TABLE "memberships" ADD COLUMN     "jobs" TEXT[] DEFAULT ARRAY['general']::TEXT[];

-- AlterTable
ALTER TABLE "workspaces" ADD COLUMN     "authority_version" INTEGER NOT NULL DEFAULT 1,
ADD COLUMN     "second_person" "second_person" NOT NULL DEFAULT 'NEVER';

-- CreateTable
CREATE TABLE "audit_entries" (
    "chain" UUID NOT NULL,
    "seq" INTEGER NOT NULL,
    "at" TIMESTAMPTZ(3) NOT NULL,
    "actor_id" UUID,
    "actor" TEXT,
    "action" TEXT NOT NULL,
    "subject" TEXT NOT NULL,
    "conversation_id" UUID,
    "details" TEXT NOT NULL,
    "hash" TEXT NOT NULL,

    CONSTRAINT "audit_entries_pkey" PRIMARY KEY ("chain","seq")
);

-- CreateTable
CREATE TABLE "audit_heads" (
    "chain" UUID NOT NULL,
    "seq" INTEGER NOT NULL,
    "hash" TEXT NOT NULL,

    CONSTRAINT "audit_heads_pkey" PRIMARY KEY ("chain")
);

-- CreateTable
CREATE TABLE "jobs" (
    "workspace_id" UUID NOT NULL,
    "name" TEXT NOT NULL,
    "content" JSONB NOT NULL,

    CONSTRAINT "jobs_pkey" PRIMARY KEY ("workspace_id","name")
);

-- CreateTable
CREATE TABLE "packs" (
    "workspace_id" UUID NOT NULL,
    "name" TEXT NOT NULL,
    "content" JSONB NOT NULL,

    CONSTRAINT "packs_pkey" PRIMARY KEY ("workspace_id","name")
);

-- CreateTable
CREATE TABLE "profiles" (
    "id" UUID NOT NULL,
    "workspace_id" UUID NOT NULL,
    "draft" JSONB NOT NULL,
    "revision" INTEGER NOT NULL DEFAULT 1,
    "published" INTEGER,
    "archived" BOOLEAN NOT NULL DEFAULT false,

    CONSTRAINT "profiles_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "profile_versions" (
    "profile_id" UUID NOT NULL,
    "number" INTEGER NOT NULL,
    "name" TEXT NOT NULL,
    "description" TEXT NOT NULL,
    "job" TEXT NOT NULL,
    "model" TEXT,
    "skills" JSONB NOT NULL,
    "prompt_mode" TEXT NOT NULL,
    "identity" TEXT NOT NULL,
    "soul" TEXT NOT NULL,
    "agents" TEXT NOT NULL,
    "tools" TEXT NOT NULL,
    "fingerprint" TEXT NOT NULL,
    "published_by" UUID NOT NULL,
    "published_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "profile_versions_pkey" PRIMARY KEY ("profile_id","number")
);

-- CreateIndex
CREATE INDEX "audit_entries_chain_actor_id_seq_idx" ON "audit_entries"("chain", "actor_id", "seq");

-- CreateIndex
CREATE INDEX "profiles_workspace_id_idx" ON "profiles"("workspace_id");

-- AddForeignKey
ALTER TABLE "profile_versions" ADD CONSTRAINT "profile_versions_profile_id_fkey" FOREIGN KEY ("profile_id") REFERENCES "profiles"("id") ON DELETE RESTRICT ON UPDATE CASCADE;
