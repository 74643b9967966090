#!/usr/bin/env node
// For scripts that name this file. The package's command is bin.cjs.
import { createRequire } from "node:module";

createRequire(import.meta.url)("../../dist/command/start.cjs");
