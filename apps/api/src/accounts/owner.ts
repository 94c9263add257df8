/** The person whom the first-start link makes. better-auth needs an email, so they have this one until they choose. */
export const OWNER = { id: 'owner', name: 'Owner', email: 'owner@weir.invalid', role: 'admin' } as const;

export const chosenEmail = (email: string): string | null => (email === OWNER.email ? null : email);

/** People choose their names freely, so records go by their emails, which are unique. */
export const actorName = ({ email }: { email: string }): string => chosenEmail(email) ?? OWNER.name;
