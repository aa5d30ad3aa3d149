#!/usr/bin/env node
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Script } from 'node:vm';
import type * as Cli from './main';

// Compiling the bundle takes longer than checking a task, so the build keeps V8's compiled code beside it.
// V8 ignores a cache that another version of Node made.
const [bundle, cache] = [join(__dirname, 'cli.cjs'), join(__dirname, 'cli.cache')];
const script = new Script(`(function (module, require, __dirname) {${readFileSync(bundle, 'utf8')}\n})`, {
  filename: bundle,
  cachedData: existsSync(cache) ? readFileSync(cache) : undefined,
});
if (process.env.PLANSTEP_WRITE_CODE_CACHE) process.on('exit', () => writeFileSync(cache, script.createCachedData()));

const loaded = { exports: {} as typeof Cli };
(script.runInThisContext() as (module: object, load: NodeJS.Require, folder: string) => void)(
  loaded,
  require,
  __dirname,
);
void loaded.exports.main(process.argv.slice(2));
