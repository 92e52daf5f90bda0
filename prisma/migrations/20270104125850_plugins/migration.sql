-- AlterTable
ALTER TABLE "profiles" ADD COLUMN     "plugin" TEXT;

-- CreateTable
CREATE TABLE "plugins" (
    "id" UUID NOT NULL,
    "workspace_id" UUID NOT NULL,
    "name" TEXT NOT NULL,
    "version" TEXT,
    "description" TEXT NOT NULL,
    "enabled" BOOLEAN NOT NULL,
    "fingerprint" TEXT NOT NULL,
    "parts" JSONB NOT NULL,
    "installed_at" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "plugins_pkey" PRIMARY KEY ("id")
);

-- CreateIndex
CREATE UNIQUE INDEX "plugins_workspace_id_name_key" ON "plugins"("workspace_id", "name");
