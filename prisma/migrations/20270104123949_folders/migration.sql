-- CreateTable
CREATE TABLE "attached_folders" (
    "id" UUID NOT NULL,
    "workspace_id" UUID NOT NULL,
    "name" TEXT NOT NULL,
    "path" TEXT NOT NULL,
    "repository" BOOLEAN NOT NULL,

    CONSTRAINT "attached_folders_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "registered_commands" (
    "id" UUID NOT NULL,
    "workspace_id" UUID NOT NULL,
    "name" TEXT NOT NULL,
    "description" TEXT NOT NULL,
    "command" TEXT NOT NULL,
    "risk" TEXT NOT NULL,
    "capability" TEXT NOT NULL,
    "folder_id" UUID,
    "network" BOOLEAN NOT NULL,
    "trusted" BOOLEAN NOT NULL,
    "timeout_seconds" INTEGER NOT NULL,
    "sealed_secrets" JSONB NOT NULL,
    "version" INTEGER NOT NULL DEFAULT 1,

    CONSTRAINT "registered_commands_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "worktrees" (
    "conversation_id" UUID NOT NULL,
    "folder_id" UUID NOT NULL,
    "folder_name" TEXT NOT NULL,
    "branch" TEXT NOT NULL,
    "origin" TEXT NOT NULL,
    "base" TEXT NOT NULL,
    "head" TEXT NOT NULL,
    "tree" TEXT NOT NULL,
    "commits" INTEGER NOT NULL,
    "files" JSONB NOT NULL,
    "revision" UUID NOT NULL,

    CONSTRAINT "worktrees_pkey" PRIMARY KEY ("conversation_id","folder_id")
);

-- CreateIndex
CREATE UNIQUE INDEX "attached_folders_workspace_id_name_key" ON "attached_folders"("workspace_id", "name");

-- CreateIndex
CREATE UNIQUE INDEX "registered_commands_workspace_id_name_key" ON "registered_commands"("workspace_id", "name");

-- AddForeignKey
ALTER TABLE "registered_commands" ADD CONSTRAINT "registered_commands_folder_id_fkey" FOREIGN KEY ("folder_id") REFERENCES "attached_folders"("id") ON DELETE RESTRICT ON UPDATE CASCADE;
