-- CreateTable
CREATE TABLE "search_engines" (
    "kind" TEXT NOT NULL,
    "base_url" TEXT NOT NULL,
    "options" JSONB NOT NULL,
    "sealed_key" TEXT,

    CONSTRAINT "search_engines_pkey" PRIMARY KEY ("kind")
);

-- CreateTable
CREATE TABLE "allowed_hosts" (
    "rule" TEXT NOT NULL,

    CONSTRAINT "allowed_hosts_pkey" PRIMARY KEY ("rule")
);
