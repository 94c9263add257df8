CREATE TABLE `api_keys` (
	`id` text PRIMARY KEY NOT NULL,
	`name` text NOT NULL,
	`role` text NOT NULL,
	`sha256` text NOT NULL,
	`ending` text NOT NULL,
	`created_by` text NOT NULL,
	`created_at` integer NOT NULL,
	`last_used_at` integer
);
--> statement-breakpoint
CREATE UNIQUE INDEX `api_keys_by_hash` ON `api_keys` (`sha256`);--> statement-breakpoint
CREATE UNIQUE INDEX `api_keys_by_name` ON `api_keys` (`name`);--> statement-breakpoint
CREATE TABLE `artifacts` (
	`id` text PRIMARY KEY NOT NULL,
	`sha256` text NOT NULL,
	`mime` text NOT NULL,
	`size` integer NOT NULL,
	`name` text,
	`created_at` integer NOT NULL,
	`used_until` integer
);
--> statement-breakpoint
CREATE INDEX `artifacts_by_content` ON `artifacts` (`sha256`);--> statement-breakpoint
CREATE TABLE `audit_entries` (
	`id` text PRIMARY KEY NOT NULL,
	`at` integer NOT NULL,
	`actor` text NOT NULL,
	`action` text NOT NULL,
	`details` text NOT NULL,
	`collapse_key` text
);
--> statement-breakpoint
CREATE UNIQUE INDEX `audit_entries_by_collapse_key` ON `audit_entries` (`collapse_key`);--> statement-breakpoint
CREATE TABLE `batch_claims` (
	`batch_id` text NOT NULL,
	`node` text NOT NULL,
	`seq` integer NOT NULL,
	`owner` text NOT NULL,
	`text` text NOT NULL,
	PRIMARY KEY(`batch_id`, `node`, `seq`)
);
--> statement-breakpoint
CREATE TABLE `batch_rows` (
	`batch_id` text NOT NULL,
	`row` integer NOT NULL,
	`inputs` text NOT NULL,
	`status` text NOT NULL,
	`run_id` text,
	`retry_of` text,
	`error` text,
	`cost_usd` real,
	PRIMARY KEY(`batch_id`, `row`)
);
--> statement-breakpoint
CREATE INDEX `batch_rows_by_status` ON `batch_rows` (`batch_id`,`status`,`row`);--> statement-breakpoint
CREATE INDEX `batch_rows_by_run` ON `batch_rows` (`run_id`);--> statement-breakpoint
CREATE TABLE `batches` (
	`id` text PRIMARY KEY NOT NULL,
	`file_id` text NOT NULL,
	`file_name` text NOT NULL,
	`reading` text NOT NULL,
	`workflow_id` text,
	`version` integer,
	`workflow_name` text NOT NULL,
	`definition` text NOT NULL,
	`dry_run` integer NOT NULL,
	`fingerprint` text,
	`started_by` text NOT NULL,
	`created_at` integer NOT NULL,
	`rows_at_once` integer NOT NULL,
	`total` integer NOT NULL,
	`loaded` integer NOT NULL,
	`status` text NOT NULL,
	`canceled_by` text,
	`ended_at` integer,
	`counts` text NOT NULL,
	`cost_usd` real,
	`pace` text NOT NULL
);
--> statement-breakpoint
CREATE INDEX `batches_by_status` ON `batches` (`status`);--> statement-breakpoint
CREATE UNIQUE INDEX `batches_by_fingerprint` ON `batches` (`fingerprint`);--> statement-breakpoint
CREATE TABLE `blob_removals` (
	`sha256` text PRIMARY KEY NOT NULL,
	`begun_at` integer NOT NULL
);
--> statement-breakpoint
CREATE TABLE `connections` (
	`name` text PRIMARY KEY NOT NULL,
	`type` text NOT NULL,
	`base_url` text,
	`sealed_key` text,
	`key_variable` text,
	`max_concurrent` integer NOT NULL,
	`requests_per_minute` integer
);
--> statement-breakpoint
CREATE TABLE `default_models` (
	`capability` text PRIMARY KEY NOT NULL,
	`connection` text NOT NULL,
	`model` text NOT NULL
);
--> statement-breakpoint
CREATE TABLE `definitions` (
	`sha256` text PRIMARY KEY NOT NULL,
	`workflow` text NOT NULL
);
--> statement-breakpoint
CREATE TABLE `deliveries` (
	`id` text PRIMARY KEY NOT NULL,
	`trigger_id` text NOT NULL,
	`run_id` text NOT NULL,
	`status` text NOT NULL,
	`due_at` integer,
	`failures` integer NOT NULL,
	`attempts` text NOT NULL,
	`created_at` integer NOT NULL
);
--> statement-breakpoint
CREATE UNIQUE INDEX `deliveries_by_run` ON `deliveries` (`trigger_id`,`run_id`);--> statement-breakpoint
CREATE INDEX `deliveries_by_due_time` ON `deliveries` (`due_at`);--> statement-breakpoint
CREATE TABLE `jobs` (
	`id` text PRIMARY KEY NOT NULL,
	`run_id` text NOT NULL,
	`node` text NOT NULL,
	`item` integer,
	`capability` text NOT NULL,
	`model` text NOT NULL,
	`execution` text NOT NULL,
	`status` text NOT NULL,
	`open` integer NOT NULL,
	`created_at` integer NOT NULL,
	`ended_at` integer,
	`cost_usd` real,
	`usage` text,
	`error` text,
	`handle` text,
	`prompt` text,
	`reply` text,
	`exchanges` text NOT NULL
);
--> statement-breakpoint
CREATE INDEX `jobs_by_run` ON `jobs` (`run_id`,`id`);--> statement-breakpoint
CREATE INDEX `jobs_by_open` ON `jobs` (`open`,`run_id`);--> statement-breakpoint
CREATE INDEX `jobs_listed` ON `jobs` (`id`,`status`,`capability`,`model`,`node`);--> statement-breakpoint
CREATE TABLE `mcp_calls` (
	`key` text PRIMARY KEY NOT NULL,
	`run_id` text NOT NULL,
	`created_at` integer NOT NULL
);
--> statement-breakpoint
CREATE TABLE `passwords` (
	`id` text PRIMARY KEY NOT NULL,
	`user_id` text NOT NULL,
	`account_id` text NOT NULL,
	`provider_id` text NOT NULL,
	`password` text NOT NULL,
	`created_at` integer NOT NULL,
	`updated_at` integer NOT NULL
);
--> statement-breakpoint
CREATE TABLE `people` (
	`id` text PRIMARY KEY NOT NULL,
	`name` text NOT NULL,
	`email` text NOT NULL,
	`email_verified` integer NOT NULL,
	`role` text NOT NULL,
	`created_at` integer NOT NULL,
	`updated_at` integer NOT NULL
);
--> statement-breakpoint
CREATE UNIQUE INDEX `people_by_email` ON `people` (`email`);--> statement-breakpoint
CREATE TABLE `recent_calls` (
	`connection` text NOT NULL,
	`at` integer NOT NULL
);
--> statement-breakpoint
CREATE INDEX `recent_calls_by_connection` ON `recent_calls` (`connection`,`at`);--> statement-breakpoint
CREATE TABLE `run_commands` (
	`id` text PRIMARY KEY NOT NULL,
	`run_id` text NOT NULL,
	`command` text NOT NULL
);
--> statement-breakpoint
CREATE TABLE `run_events` (
	`run_id` text NOT NULL,
	`last_seq` integer NOT NULL,
	`events` text NOT NULL,
	PRIMARY KEY(`run_id`, `last_seq`)
);
--> statement-breakpoint
CREATE TABLE `run_inputs` (
	`run_id` text PRIMARY KEY NOT NULL,
	`inputs` text NOT NULL,
	`setup` text NOT NULL
);
--> statement-breakpoint
CREATE TABLE `run_values` (
	`run_id` text NOT NULL,
	`sha256` text NOT NULL,
	`json` text NOT NULL,
	PRIMARY KEY(`run_id`, `sha256`)
);
--> statement-breakpoint
CREATE TABLE `runs` (
	`id` text PRIMARY KEY NOT NULL,
	`workflow_id` text,
	`version` integer,
	`workflow_name` text NOT NULL,
	`definition` text NOT NULL,
	`dry_run` integer NOT NULL,
	`retry_of` text,
	`batch_id` text,
	`started_by` text NOT NULL,
	`created_at` integer NOT NULL,
	`idempotency_key` text,
	`request_sha256` text,
	`dismissed_by` text,
	`epoch` integer NOT NULL,
	`crashes` integer NOT NULL,
	`status` text NOT NULL,
	`started_at` integer,
	`ended_at` integer,
	`error` text,
	`approvals` integer NOT NULL,
	`calls` integer NOT NULL,
	`tokens` integer NOT NULL,
	`cost_usd` real
);
--> statement-breakpoint
CREATE INDEX `runs_by_status` ON `runs` (`status`,`id`);--> statement-breakpoint
CREATE INDEX `runs_by_workflow` ON `runs` (`workflow_id`,`id`);--> statement-breakpoint
CREATE INDEX `runs_by_batch` ON `runs` (`batch_id`,`id`) WHERE batch_id is not null;--> statement-breakpoint
CREATE INDEX `runs_by_retried` ON `runs` (`retry_of`) WHERE retry_of is not null;--> statement-breakpoint
CREATE UNIQUE INDEX `runs_by_idempotency_key` ON `runs` (`idempotency_key`);--> statement-breakpoint
CREATE TABLE `sessions` (
	`id` text PRIMARY KEY NOT NULL,
	`user_id` text NOT NULL,
	`token` text NOT NULL,
	`ip_address` text,
	`user_agent` text,
	`expires_at` integer NOT NULL,
	`created_at` integer NOT NULL,
	`updated_at` integer NOT NULL
);
--> statement-breakpoint
CREATE UNIQUE INDEX `sessions_by_token` ON `sessions` (`token`);--> statement-breakpoint
CREATE INDEX `sessions_by_person` ON `sessions` (`user_id`);--> statement-breakpoint
CREATE TABLE `settings` (
	`key` text PRIMARY KEY NOT NULL,
	`value` text NOT NULL
);
--> statement-breakpoint
CREATE TABLE `sign_in_attempts` (
	`source` text PRIMARY KEY NOT NULL,
	`count` integer NOT NULL,
	`resets_at` integer NOT NULL
);
--> statement-breakpoint
CREATE TABLE `sign_in_links` (
	`id` text PRIMARY KEY NOT NULL,
	`sha256` text NOT NULL,
	`person_id` text,
	`role` text,
	`note` text NOT NULL,
	`issuer_id` text,
	`expires_at` integer NOT NULL
);
--> statement-breakpoint
CREATE UNIQUE INDEX `sign_in_links_by_hash` ON `sign_in_links` (`sha256`);--> statement-breakpoint
CREATE TABLE `triggers` (
	`id` text PRIMARY KEY NOT NULL,
	`workflow_id` text NOT NULL,
	`type` text NOT NULL,
	`settings` text NOT NULL,
	`secret` text,
	`enabled` integer NOT NULL,
	`enabled_at` integer NOT NULL,
	`next_tick_at` integer,
	`swept_to` text,
	`last_outcome` text,
	`created_by` text NOT NULL,
	`created_at` integer NOT NULL
);
--> statement-breakpoint
CREATE INDEX `triggers_by_workflow` ON `triggers` (`workflow_id`);--> statement-breakpoint
CREATE INDEX `triggers_by_next_tick` ON `triggers` (`next_tick_at`);--> statement-breakpoint
CREATE TABLE `voices` (
	`id` text NOT NULL,
	`connection` text NOT NULL,
	`model` text NOT NULL,
	`name` text NOT NULL,
	`created_at` integer NOT NULL,
	PRIMARY KEY(`id`, `connection`)
);
--> statement-breakpoint
CREATE TABLE `workflow_versions` (
	`workflow_id` text NOT NULL,
	`version` integer NOT NULL,
	`definition` text NOT NULL,
	`note` text NOT NULL,
	`created_by` text NOT NULL,
	`created_at` integer NOT NULL,
	PRIMARY KEY(`workflow_id`, `version`)
);
--> statement-breakpoint
CREATE TABLE `workflows` (
	`id` text PRIMARY KEY NOT NULL,
	`name` text NOT NULL,
	`description` text NOT NULL,
	`node_count` integer NOT NULL,
	`draft` text NOT NULL,
	`revision` integer NOT NULL,
	`latest_version` integer,
	`created_at` integer NOT NULL,
	`updated_at` integer NOT NULL,
	`deleted_at` integer
);
