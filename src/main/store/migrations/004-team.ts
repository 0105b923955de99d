export const team = `
-- Better Auth's tables, in the shape that it expects. An auth user has the id of the user that it signs in.
CREATE TABLE auth_users (
  id TEXT NOT NULL PRIMARY KEY REFERENCES users ON DELETE CASCADE,
  name TEXT NOT NULL,
  email TEXT NOT NULL UNIQUE,
  emailVerified INTEGER NOT NULL,
  image TEXT,
  createdAt DATE NOT NULL,
  updatedAt DATE NOT NULL
);

CREATE TABLE auth_sessions (
  id TEXT NOT NULL PRIMARY KEY,
  userId TEXT NOT NULL REFERENCES auth_users ON DELETE CASCADE,
  token TEXT NOT NULL UNIQUE,
  ipAddress TEXT,
  userAgent TEXT,
  expiresAt DATE NOT NULL,
  createdAt DATE NOT NULL,
  updatedAt DATE NOT NULL
);
CREATE INDEX auth_sessions_userId_idx ON auth_sessions (userId);

CREATE TABLE auth_accounts (
  id TEXT NOT NULL PRIMARY KEY,
  userId TEXT NOT NULL REFERENCES auth_users ON DELETE CASCADE,
  accountId TEXT NOT NULL,
  providerId TEXT NOT NULL,
  password TEXT,
  accessToken TEXT,
  refreshToken TEXT,
  idToken TEXT,
  accessTokenExpiresAt DATE,
  refreshTokenExpiresAt DATE,
  scope TEXT,
  createdAt DATE NOT NULL,
  updatedAt DATE NOT NULL
);
CREATE INDEX auth_accounts_userId_idx ON auth_accounts (userId);

CREATE TABLE auth_verifications (
  id TEXT NOT NULL PRIMARY KEY,
  identifier TEXT NOT NULL,
  value TEXT NOT NULL,
  expiresAt DATE NOT NULL,
  createdAt DATE NOT NULL,
  updatedAt DATE NOT NULL
);
CREATE INDEX auth_verifications_identifier_idx ON auth_verifications (identifier);

-- One-time links. The user is whom an account link is for; for an invitation, who made it.
CREATE TABLE links (
  id TEXT PRIMARY KEY,
  hash TEXT NOT NULL UNIQUE,
  kind TEXT NOT NULL,
  company_id TEXT NOT NULL REFERENCES companies,
  user_id TEXT NOT NULL REFERENCES users ON DELETE CASCADE,
  made_by TEXT NOT NULL REFERENCES users ON DELETE CASCADE,
  role TEXT NOT NULL,
  label TEXT NOT NULL,
  expires_at TEXT NOT NULL
) STRICT;

-- JSON. Null for an agent on the gate's own machine.
ALTER TABLE agents ADD COLUMN machine TEXT;
`;
