#!/usr/bin/env node
// Committed, and not built, so that it keeps its executable bit.
import "../../dist/node/cli.js";
