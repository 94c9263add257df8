CREATE TABLE "api_keys" (
	"id" text PRIMARY KEY NOT NULL,
	"name" text NOT NULL,
	"role" text NOT NULL,
	"sha256" text NOT NULL,
	"ending" text NOT NULL,
	"created_by" text NOT NULL,
	"created_at" bigint NOT NULL,
	"last_used_at" bigint
);
--> statement-breakpoint
CREATE TABLE "artifacts" (
	"id" text PRIMARY KEY NOT NULL,
	"sha256" text NOT NULL,
	"mime" text NOT NULL,
	"size" bigint NOT NULL,
	"name" text,
	"created_at" bigint NOT NULL,
	"used_until" bigint
);
--> statement-breakpoint
CREATE TABLE "audit_entries" (
	"id" text PRIMARY KEY NOT NULL,
	"at" bigint NOT NULL,
	"actor" text NOT NULL,
	"action" text NOT NULL,
	"details" text NOT NULL,
	"collapse_key" text
);
--> statement-breakpoint
CREATE TABLE "batch_claims" (
	"batch_id" text NOT NULL,
	"node" text NOT NULL,
	"seq" integer NOT NULL,
	"owner" text NOT NULL,
	"text" text NOT NULL,
	CONSTRAINT "batch_claims_batch_id_node_seq_pk" PRIMARY KEY("batch_id","node","seq")
);
--> statement-breakpoint
CREATE TABLE "batch_rows" (
	"batch_id" text NOT NULL,
	"row" integer NOT NULL,
	"inputs" text NOT NULL,
	"status" text NOT NULL,
	"run_id" text,
	"retry_of" text,
	"error" text,
	"cost_usd" double precision,
	CONSTRAINT "batch_rows_batch_id_row_pk" PRIMARY KEY("batch_id","row")
);
--> statement-breakpoint
CREATE TABLE "batches" (
	"id" text PRIMARY KEY NOT NULL,
	"file_id" text NOT NULL,
	"file_name" text NOT NULL,
	"reading" text NOT NULL,
	"workflow_id" text,
	"version" integer,
	"workflow_name" text NOT NULL,
	"definition" text NOT NULL,
	"dry_run" boolean NOT NULL,
	"fingerprint" text,
	"started_by" text NOT NULL,
	"created_at" bigint NOT NULL,
	"rows_at_once" integer NOT NULL,
	"total" integer NOT NULL,
	"loaded" integer NOT NULL,
	"status" text NOT NULL,
	"canceled_by" text,
	"ended_at" bigint,
	"counts" text NOT NULL,
	"cost_usd" double precision,
	"pace" text NOT NULL
);
--> statement-breakpoint
CREATE TABLE "blob_removals" (
	"sha256" text PRIMARY KEY NOT NULL,
	"begun_at" bigint NOT NULL
);
--> statement-breakpoint
CREATE TABLE "connections" (
	"name" text PRIMARY KEY NOT NULL,
	"type" text NOT NULL,
	"base_url" text,
	"sealed_key" text,
	"key_variable" text,
	"max_concurrent" integer NOT NULL,
	"requests_per_minute" integer
);
--> statement-breakpoint
CREATE TABLE "default_models" (
	"capability" text PRIMARY KEY NOT NULL,
	"connection" text NOT NULL,
	"model" text NOT NULL
);
--> statement-breakpoint
CREATE TABLE "definitions" (
	"sha256" text PRIMARY KEY NOT NULL,
	"workflow" text NOT NULL
);
--> statement-breakpoint
CREATE TABLE "deliveries" (
	"id" text PRIMARY KEY NOT NULL,
	"trigger_id" text NOT NULL,
	"run_id" text NOT NULL,
	"status" text NOT NULL,
	"due_at" bigint,
	"failures" integer NOT NULL,
	"attempts" text NOT NULL,
	"created_at" bigint NOT NULL
);
--> statement-breakpoint
CREATE TABLE "jobs" (
	"id" text PRIMARY KEY NOT NULL,
	"run_id" text NOT NULL,
	"node" text NOT NULL,
	"item" integer,
	"capability" text NOT NULL,
	"model" text NOT NULL,
	"execution" text NOT NULL,
	"status" text NOT NULL,
	"open" boolean NOT NULL,
	"created_at" bigint NOT NULL,
	"ended_at" bigint,
	"cost_usd" double precision,
	"usage" text,
	"error" text,
	"handle" text,
	"prompt" text,
	"reply" text,
	"exchanges" text NOT NULL
);
--> statement-breakpoint
CREATE TABLE "mcp_calls" (
	"key" text PRIMARY KEY NOT NULL,
	"run_id" text NOT NULL,
	"created_at" bigint NOT NULL
);
--> statement-breakpoint
CREATE TABLE "passwords" (
	"id" text PRIMARY KEY NOT NULL,
	"user_id" text NOT NULL,
	"account_id" text NOT NULL,
	"provider_id" text NOT NULL,
	"password" text NOT NULL,
	"created_at" timestamp with time zone NOT NULL,
	"updated_at" timestamp with time zone NOT NULL
);
--> statement-breakpoint
CREATE TABLE "people" (
	"id" text PRIMARY KEY NOT NULL,
	"name" text NOT NULL,
	"email" text NOT NULL,
	"email_verified" boolean NOT NULL,
	"role" text NOT NULL,
	"created_at" timestamp with time zone NOT NULL,
	"updated_at" timestamp with time zone NOT NULL
);
--> statement-breakpoint
CREATE TABLE "recent_calls" (
	"connection" text NOT NULL,
	"at" bigint NOT NULL
);
--> statement-breakpoint
CREATE TABLE "run_commands" (
	"id" text PRIMARY KEY NOT NULL,
	"run_id" text NOT NULL,
	"command" text NOT NULL
);
--> statement-breakpoint
CREATE TABLE "run_events" (
	"run_id" text NOT NULL,
	"last_seq" integer NOT NULL,
	"events" text NOT NULL,
	CONSTRAINT "run_events_run_id_last_seq_pk" PRIMARY KEY("run_id","last_seq")
);
--> statement-breakpoint
CREATE TABLE "run_inputs" (
	"run_id" text PRIMARY KEY NOT NULL,
	"inputs" text NOT NULL,
	"setup" text NOT NULL
);
--> statement-breakpoint
CREATE TABLE "run_values" (
	"run_id" text NOT NULL,
	"sha256" text NOT NULL,
	"json" text NOT NULL,
	CONSTRAINT "run_values_run_id_sha256_pk" PRIMARY KEY("run_id","sha256")
);
--> statement-breakpoint
CREATE TABLE "runs" (
	"id" text PRIMARY KEY NOT NULL,
	"workflow_id" text,
	"version" integer,
	"workflow_name" text NOT NULL,
	"definition" text NOT NULL,
	"dry_run" boolean NOT NULL,
	"retry_of" text,
	"batch_id" text,
	"started_by" text NOT NULL,
	"created_at" bigint NOT NULL,
	"idempotency_key" text,
	"request_sha256" text,
	"dismissed_by" text,
	"epoch" integer NOT NULL,
	"crashes" integer NOT NULL,
	"status" text NOT NULL,
	"started_at" bigint,
	"ended_at" bigint,
	"error" text,
	"approvals" integer NOT NULL,
	"calls" integer NOT NULL,
	"tokens" bigint NOT NULL,
	"cost_usd" double precision
);
--> statement-breakpoint
CREATE TABLE "sessions" (
	"id" text PRIMARY KEY NOT NULL,
	"user_id" text NOT NULL,
	"token" text NOT NULL,
	"ip_address" text,
	"user_agent" text,
	"expires_at" timestamp with time zone NOT NULL,
	"created_at" timestamp with time zone NOT NULL,
	"updated_at" timestamp with time zone NOT NULL
);
--> statement-breakpoint
CREATE TABLE "settings" (
	"key" text PRIMARY KEY NOT NULL,
	"value" text NOT NULL
);
--> statement-breakpoint
CREATE TABLE "sign_in_attempts" (
	"source" text PRIMARY KEY NOT NULL,
	"count" integer NOT NULL,
	"resets_at" bigint NOT NULL
);
--> statement-breakpoint
CREATE TABLE "sign_in_links" (
	"id" text PRIMARY KEY NOT NULL,
	"sha256" text NOT NULL,
	"person_id" text,
	"role" text,
	"note" text NOT NULL,
	"issuer_id" text,
	"expires_at" bigint NOT NULL
);
--> statement-breakpoint
CREATE TABLE "triggers" (
	"id" text PRIMARY KEY NOT NULL,
	"workflow_id" text NOT NULL,
	"type" text NOT NULL,
	"settings" text NOT NULL,
	"secret" text,
	"enabled" boolean NOT NULL,
	"enabled_at" bigint NOT NULL,
	"next_tick_at" bigint,
	"swept_to" text,
	"last_outcome" text,
	"created_by" text NOT NULL,
	"created_at" bigint NOT NULL
);
--> statement-breakpoint
CREATE TABLE "voices" (
	"id" text NOT NULL,
	"connection" text NOT NULL,
	"model" text NOT NULL,
	"name" text NOT NULL,
	"created_at" bigint NOT NULL,
	CONSTRAINT "voices_id_connection_pk" PRIMARY KEY("id","connection")
);
--> statement-breakpoint
CREATE TABLE "workflow_versions" (
	"workflow_id" text NOT NULL,
	"version" integer NOT NULL,
	"definition" text NOT NULL,
	"note" text NOT NULL,
	"created_by" text NOT NULL,
	"created_at" bigint NOT NULL,
	CONSTRAINT "workflow_versions_workflow_id_version_pk" PRIMARY KEY("workflow_id","version")
);
--> statement-breakpoint
CREATE TABLE "workflows" (
	"id" text PRIMARY KEY NOT NULL,
	"name" text NOT NULL,
	"description" text NOT NULL,
	"node_count" integer NOT NULL,
	"draft" text NOT NULL,
	"revision" integer NOT NULL,
	"latest_version" integer,
	"created_at" bigint NOT NULL,
	"updated_at" bigint NOT NULL,
	"deleted_at" bigint
);
--> statement-breakpoint
CREATE UNIQUE INDEX "api_keys_by_hash" ON "api_keys" USING btree ("sha256");--> statement-breakpoint
CREATE UNIQUE INDEX "api_keys_by_name" ON "api_keys" USING btree ("name");--> statement-breakpoint
CREATE INDEX "artifacts_by_content" ON "artifacts" USING btree ("sha256");--> statement-breakpoint
CREATE UNIQUE INDEX "audit_entries_by_collapse_key" ON "audit_entries" USING btree ("collapse_key");--> statement-breakpoint
CREATE INDEX "batch_rows_by_status" ON "batch_rows" USING btree ("batch_id","status","row");--> statement-breakpoint
CREATE INDEX "batch_rows_by_run" ON "batch_rows" USING btree ("run_id");--> statement-breakpoint
CREATE INDEX "batches_by_status" ON "batches" USING btree ("status");--> statement-breakpoint
CREATE UNIQUE INDEX "batches_by_fingerprint" ON "batches" USING btree ("fingerprint");--> statement-breakpoint
CREATE UNIQUE INDEX "deliveries_by_run" ON "deliveries" USING btree ("trigger_id","run_id");--> statement-breakpoint
CREATE INDEX "deliveries_by_due_time" ON "deliveries" USING btree ("due_at");--> statement-breakpoint
CREATE INDEX "jobs_by_run" ON "jobs" USING btree ("run_id","id");--> statement-breakpoint
CREATE INDEX "jobs_by_open" ON "jobs" USING btree ("open","run_id");--> statement-breakpoint
CREATE INDEX "jobs_listed" ON "jobs" USING btree ("id","status","capability","model","node");--> statement-breakpoint
CREATE UNIQUE INDEX "people_by_email" ON "people" USING btree ("email");--> statement-breakpoint
CREATE INDEX "recent_calls_by_connection" ON "recent_calls" USING btree ("connection","at");--> statement-breakpoint
CREATE INDEX "runs_by_status" ON "runs" USING btree ("status","id");--> statement-breakpoint
CREATE INDEX "runs_by_workflow" ON "runs" USING btree ("workflow_id","id");--> statement-breakpoint
CREATE INDEX "runs_by_batch" ON "runs" USING btree ("batch_id","id") WHERE batch_id is not null;--> statement-breakpoint
CREATE INDEX "runs_by_retried" ON "runs" USING btree ("retry_of") WHERE retry_of is not null;--> statement-breakpoint
CREATE UNIQUE INDEX "runs_by_idempotency_key" ON "runs" USING btree ("idempotency_key");--> statement-breakpoint
CREATE UNIQUE INDEX "sessions_by_token" ON "sessions" USING btree ("token");--> statement-breakpoint
CREATE INDEX "sessions_by_person" ON "sessions" USING btree ("user_id");--> statement-breakpoint
CREATE UNIQUE INDEX "sign_in_links_by_hash" ON "sign_in_links" USING btree ("sha256");--> statement-breakpoint
CREATE INDEX "triggers_by_workflow" ON "triggers" USING btree ("workflow_id");--> statement-breakpoint
CREATE INDEX "triggers_by_next_tick" ON "triggers" USING btree ("next_tick_at");