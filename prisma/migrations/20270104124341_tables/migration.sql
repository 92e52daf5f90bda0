-- CreateTable
CREATE TABLE "file_tables" (
    "file_id" UUID NOT NULL,
    "position" INTEGER NOT NULL,
    "epoch" INTEGER NOT NULL,
    "blob_key" TEXT NOT NULL,
    "profile" TEXT NOT NULL,
    "settled" JSONB NOT NULL DEFAULT '{}',

    CONSTRAINT "file_tables_pkey" PRIMARY KEY ("file_id","position")
);

-- CreateTable
CREATE TABLE "file_profiles" (
    "file_id" UUID NOT NULL,
    "about" TEXT NOT NULL,

    CONSTRAINT "file_profiles_pkey" PRIMARY KEY ("file_id")
);

-- AddForeignKey
ALTER TABLE "file_tables" ADD CONSTRAINT "file_tables_file_id_fkey" FOREIGN KEY ("file_id") REFERENCES "files"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "file_profiles" ADD CONSTRAINT "file_profiles_file_id_fkey" FOREIGN KEY ("file_id") REFERENCES "files"("id") ON DELETE CASCADE ON UPDATE CASCADE;
