// drizzle-kit looks for tables among a module's exports, and only CommonJS can export a computed set.
module.exports = require('./sqlite-tables.ts').sqliteTables;
