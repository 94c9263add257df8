import { z } from 'zod';
import { ROLES } from './actor.ts';
import { OWNER } from './owner.ts';

export const roleSchema = z.enum(ROLES);

export const labelSchema = z
  .string()
  .trim()
  .max(100)
  .regex(/^\P{Cc}*$/u, 'Leave out line breaks and other control characters.');

export const nameSchema = labelSchema.min(1, 'Give a name.');

export const emailSchema = z
  .string()
  .trim()
  .toLowerCase()
  .pipe(z.email('Give an email address, such as name@example.com.').max(254));

/** A password that is being tried. The limit is better-auth's. */
export const passwordSchema = z.string().max(128, 'A password has at most 128 characters.');

export const newPasswordSchema = passwordSchema.min(10, 'Use at least 10 characters.');

export const profileSchema = z.strictObject({
  name: nameSchema,
  email: emailSchema.refine((email) => email !== OWNER.email, 'Give an email address of your own.'),
});

export type Profile = z.infer<typeof profileSchema>;
