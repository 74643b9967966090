#!/usr/bin/env node
// Committed, and not built, so that it keeps its executable bit. Node starts CommonJS sooner than a module.
require("../../dist/command/start.cjs");
