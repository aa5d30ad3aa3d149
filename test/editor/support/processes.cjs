const { execFileSync } = require('node:child_process');

/** Those that still run. In a container nobody may collect an orphan that has ended, so its id alone proves nothing. */
function liveProcesses() {
  return execFileSync('ps', ['-A', '-ww', '-o', 'pid=,pgid=,stat=,args='], { encoding: 'utf8' })
    .trim()
    .split('\n')
    .map((line) => line.trim().split(/\s+/))
    .filter(([, , state]) => !state.startsWith('Z'))
    .map(([id, group, , ...words]) => ({ id: Number(id), group: Number(group), command: words.join(' ') }));
}

exports.isAlive = (id) => liveProcesses().some((one) => one.id === id);

exports.extensionHostsOf = (serverId) =>
  liveProcesses()
    .filter(({ group, command }) => group === serverId && command.includes('--type=extensionHost'))
    .map(({ id }) => id);
