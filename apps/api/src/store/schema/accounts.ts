import { boolean, index, integer, pgTable, text, timestamp, uniqueIndex } from 'drizzle-orm/pg-core';
import type { Role } from '../../accounts/actor.ts';
import { int64, json } from './columns.ts';

// The first three tables have the columns that better-auth asks for, and it wants its times as dates.
const date = () => timestamp({ withTimezone: true }).notNull();

export const people = pgTable(
  'people',
  {
    id: text().primaryKey(),
    name: text().notNull(),
    email: text().notNull(),
    emailVerified: boolean().notNull(),
    role: text().$type<Role>().notNull(),
    createdAt: date(),
    updatedAt: date(),
  },
  (table) => [uniqueIndex('people_by_email').on(table.email)],
);

export const sessions = pgTable(
  'sessions',
  {
    id: text().primaryKey(),
    userId: text().notNull(),
    /** Of no use without the signature in the cookie, whose key is not in the database. */
    token: text().notNull(),
    ipAddress: text(),
    userAgent: text(),
    expiresAt: date(),
    createdAt: date(),
    updatedAt: date(),
  },
  (table) => [uniqueIndex('sessions_by_token').on(table.token), index('sessions_by_person').on(table.userId)],
);

/** At most one for each person, under that person's id. */
export const passwords = pgTable('passwords', {
  id: text().primaryKey(),
  userId: text().notNull(),
  accountId: text().notNull(),
  providerId: text().notNull(),
  /** A salted scrypt hash. */
  password: text().notNull(),
  createdAt: date(),
  updatedAt: date(),
});

/** Single-use links. One with a person signs that person in, and one with a role is an invitation. */
export const signInLinks = pgTable(
  'sign_in_links',
  {
    id: text().primaryKey(),
    sha256: text().notNull(),
    personId: text(),
    role: text().$type<Role>(),
    note: text().notNull(),
    /** The admin who made it, if a person did. It is void once they are no admin. */
    issuerId: text(),
    expiresAt: int64().notNull(),
  },
  (table) => [uniqueIndex('sign_in_links_by_hash').on(table.sha256)],
);

export const apiKeys = pgTable(
  'api_keys',
  {
    id: text().primaryKey(),
    name: text().notNull(),
    role: text().$type<Role>().notNull(),
    sha256: text().notNull(),
    /** The key's last characters, to tell which key a script has. */
    ending: text().notNull(),
    createdBy: text().notNull(),
    createdAt: int64().notNull(),
    lastUsedAt: int64(),
  },
  (table) => [uniqueIndex('api_keys_by_hash').on(table.sha256), uniqueIndex('api_keys_by_name').on(table.name)],
);

export const signInAttempts = pgTable('sign_in_attempts', {
  /** The hash of an email or a network address. */
  source: text().primaryKey(),
  count: integer().notNull(),
  resetsAt: int64().notNull(),
});

export type AuditDetails = Record<string, string | number | boolean>;

export const auditEntries = pgTable(
  'audit_entries',
  {
    /** A UUID that sorts by time, as a run's does. */
    id: text().primaryKey(),
    at: int64().notNull(),
    actor: text().notNull(),
    action: text().notNull(),
    details: json<AuditDetails>().notNull(),
    /** Of the entries that share one, only the first is kept. */
    collapseKey: text(),
  },
  (table) => [uniqueIndex('audit_entries_by_collapse_key').on(table.collapseKey)],
);
