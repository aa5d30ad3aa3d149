#!/usr/bin/env node
// Starts the CLI's bundle. Start-up is most of what checking a task costs, and all of this is to shorten it.
import { V8_FLAGS } from '../host/v8-flags';
import { onMuchWork } from '../host/workload';
import type * as Cli from './main';

// Unlike `require`, this does not run each getter of a module, which would open stdin and load much else.
const { transcode } = process.getBuiltinModule('node:buffer');
const { existsSync, readFileSync, writeFileSync } = process.getBuiltinModule('node:fs');
const path = process.getBuiltinModule('node:path');
const { Script } = process.getBuiltinModule('node:vm');

const SLOW_TO_LOAD = /^(?:node:)?(?:child_process|crypto|os|tty)$/;
const BRIEF_COMMANDS = ['check', 'status'];

const argv = process.argv.slice(2);
const v8 = BRIEF_COMMANDS.includes(argv[0] ?? '') ? process.getBuiltinModule('node:v8') : undefined;
let flags = V8_FLAGS.brief;
onMuchWork(() => v8?.setFlagsFromString((flags = `${V8_FLAGS.brief} ${V8_FLAGS.busy}`)));

/** Node has compiled code for its own modules, which V8 takes only under the usual flags. */
function underUsualFlags<Result>(work: () => Result): Result {
  v8?.setFlagsFromString(V8_FLAGS.usual);
  const result = work();
  v8?.setFlagsFromString(flags);
  return result;
}

function load(name: string): unknown {
  if (!SLOW_TO_LOAD.test(name)) return process.getBuiltinModule(name) ?? module.require(name);
  let loaded: object | undefined;
  const real = (): object => (loaded ??= underUsualFlags(() => process.getBuiltinModule(name)!));
  const onFirstUse: ProxyHandler<object> = {
    get: (_, key) => Reflect.get(real(), key) as unknown,
    ownKeys: () => Object.keys(real()),
    getOwnPropertyDescriptor: () => ({ enumerable: true, configurable: true }),
  };
  return new Proxy({}, onFirstUse);
}

// The build keeps V8's compiled code beside the bundle. V8 ignores a cache that another version of Node made.
const bundle = path.join(__dirname, 'cli.cjs');
const cache = path.join(__dirname, 'cli.cache');
const source = transcode(readFileSync(bundle), 'utf8', 'utf16le').toString('utf16le');
const script = new Script(`(function (module, require, __dirname) {${source}\n})`, {
  filename: bundle,
  cachedData: existsSync(cache) ? readFileSync(cache) : undefined,
});
if (process.env.PLANSTEP_WRITE_CODE_CACHE)
  process.on('exit', () =>
    writeFileSync(
      cache,
      underUsualFlags(() => script.createCachedData()),
    ),
  );

// Opening stdout loads modules.
if (v8) underUsualFlags(() => process.stdout);
const cli = { exports: {} as typeof Cli };
(script.runInThisContext() as (module: object, require: typeof load, folder: string) => void)(cli, load, __dirname);
void cli.exports.main(argv);
