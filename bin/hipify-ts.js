#!/usr/bin/env node
// From version 22, Node keeps compiled code between runs, and checks it against the source.
require("node:module").enableCompileCache?.();
require("../dist/cli.cjs").start();
