#!/usr/bin/env node
// Starts the CLI's bundle with the code that V8 compiled for it at build time, which shortens every start.
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Script } from 'node:vm';
import type * as Cli from './main';

const bundle = join(__dirname, 'cli.cjs');
const cache = join(__dirname, 'cli.cache');
// The bundle is pure ASCII. V8 ignores a cache that another version of Node made.
const script = new Script(`(function (module, require, __dirname) {${readFileSync(bundle, 'latin1')}\n})`, {
  filename: bundle,
  cachedData: existsSync(cache) ? readFileSync(cache) : undefined,
});
if (process.env.PLANSTEP_WRITE_CODE_CACHE) process.on('exit', () => writeFileSync(cache, script.createCachedData()));

const cli = { exports: {} as typeof Cli };
(script.runInThisContext() as (module: object, load: NodeJS.Require, folder: string) => void)(cli, require, __dirname);
void cli.exports.main(process.argv.slice(2));
