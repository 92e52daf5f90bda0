-- CreateTable
CREATE TABLE "bundles" (
    "id" UUID NOT NULL,
    "workspace_id" UUID NOT NULL,
    "kind" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "entry" TEXT NOT NULL,
    "revision" UUID NOT NULL,

    CONSTRAINT "bundles_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "bundle_files" (
    "id" UUID NOT NULL,
    "bundle_id" UUID NOT NULL,
    "path" TEXT NOT NULL,
    "size" INTEGER NOT NULL,
    "content" BYTEA NOT NULL,

    CONSTRAINT "bundle_files_pkey" PRIMARY KEY ("id")
);

-- CreateIndex
CREATE UNIQUE INDEX "bundles_workspace_id_kind_name_key" ON "bundles"("workspace_id", "kind", "name");

-- CreateIndex
CREATE UNIQUE INDEX "bundle_files_bundle_id_path_key" ON "bundle_files"("bundle_id", "path");

-- AddForeignKey
ALTER TABLE "bundle_files" ADD CONSTRAINT "bundle_files_bundle_id_fkey" FOREIGN KEY ("bundle_id") REFERENCES "bundles"("id") ON DELETE CASCADE ON UPDATE CASCADE;
