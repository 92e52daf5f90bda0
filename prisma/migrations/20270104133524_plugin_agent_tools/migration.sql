-- AlterTable
ALTER TABLE "profiles" ADD COLUMN     "narrowing" JSONB;
