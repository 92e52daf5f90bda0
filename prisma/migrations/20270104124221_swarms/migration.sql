-- AlterTable
ALTER TABLE "conversations" ADD COLUMN     "swarm" TEXT NOT NULL DEFAULT 'OFF';

-- CreateTable
CREATE TABLE "agents" (
    "conversation_id" UUID NOT NULL,
    "path" TEXT NOT NULL,
    "resident" BOOLEAN NOT NULL,
    "turns" INTEGER NOT NULL,
    "setup" JSON NOT NULL,
    "last_status" TEXT,
    "ending" JSON,
    "active_at" TIMESTAMPTZ(6) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "agents_pkey" PRIMARY KEY ("conversation_id","path")
);

-- CreateTable
CREATE TABLE "agent_mail" (
    "id" BIGSERIAL NOT NULL,
    "conversation_id" UUID NOT NULL,
    "recipient" TEXT NOT NULL,
    "envelope" JSON NOT NULL,
    "waker_id" UUID,

    CONSTRAINT "agent_mail_pkey" PRIMARY KEY ("conversation_id","recipient","id")
);
