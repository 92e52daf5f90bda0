-- CreateTable
CREATE TABLE "shares" (
    "id" UUID NOT NULL,
    "workspace_id" UUID NOT NULL,
    "conversation_id" UUID NOT NULL,
    "owner_id" UUID NOT NULL,
    "person_id" UUID,

    CONSTRAINT "shares_pkey" PRIMARY KEY ("id")
);

-- CreateIndex
CREATE INDEX "shares_conversation_id_idx" ON "shares"("conversation_id");

-- CreateIndex
CREATE INDEX "shares_workspace_id_person_id_conversation_id_idx" ON "shares"("workspace_id", "person_id", "conversation_id");

-- AddForeignKey
ALTER TABLE "shares" ADD CONSTRAINT "shares_person_id_workspace_id_fkey" FOREIGN KEY ("person_id", "workspace_id") REFERENCES "memberships"("user_id", "workspace_id") ON DELETE CASCADE ON UPDATE CASCADE;
