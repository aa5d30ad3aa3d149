#!/usr/bin/env node
import type * as Cli from './main';

// Unlike `require`, this does not run each getter of the module, which would load streams and open stdin.
const { readFileSync, writeFileSync, existsSync } = process.getBuiltinModule('node:fs');
const { join } = process.getBuiltinModule('node:path');
const { Script } = process.getBuiltinModule('node:vm');

/** Together these take as long to load as a check takes to run, and few checks call them. */
const SLOW_TO_LOAD = /^(?:node:)?(?:child_process|crypto|os|tty)$/;

function load(name: string): unknown {
  const real = (): object => process.getBuiltinModule(name) ?? (module.require(name) as object);
  if (!SLOW_TO_LOAD.test(name)) return real();
  return new Proxy(
    {},
    {
      get: (_, key) => Reflect.get(real(), key) as unknown,
      ownKeys: () => Object.keys(real()),
      getOwnPropertyDescriptor: () => ({ enumerable: true, configurable: true }),
    },
  );
}

// Compiling the bundle takes longer than checking a task, so the build keeps V8's compiled code beside it.
// V8 ignores a cache that another version of Node made.
const [bundle, cache] = [join(__dirname, 'cli.cjs'), join(__dirname, 'cli.cache')];
const script = new Script(`(function (module, require, __dirname) {${readFileSync(bundle, 'utf8')}\n})`, {
  filename: bundle,
  cachedData: existsSync(cache) ? readFileSync(cache) : undefined,
});
if (process.env.PLANSTEP_WRITE_CODE_CACHE) process.on('exit', () => writeFileSync(cache, script.createCachedData()));

const loaded = { exports: {} as typeof Cli };
(script.runInThisContext() as (module: object, require: typeof load, folder: string) => void)(loaded, load, __dirname);
void loaded.exports.main(process.argv.slice(2));
