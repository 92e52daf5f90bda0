-- DropIndex
DROP INDEX "approvals_workspace_id_person_id_status_id_idx";

-- AlterTable
ALTER TABLE "conversations" ADD COLUMN     "profile_id" UUID;

-- CreateIndex
CREATE INDEX "approvals_workspace_id_status_id_idx" ON "approvals"("workspace_id", "status", "id");
