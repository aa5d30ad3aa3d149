// Preloaded into a measured process, which then leaves its peak resident memory, in kilobytes, in a file.
const { writeFileSync } = process.getBuiltinModule('node:fs');

process.on('exit', () => writeFileSync(process.env.BENCH_MEMORY_FILE, String(process.resourceUsage().maxRSS)));
