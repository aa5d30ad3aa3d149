// All that another adapter may use of the CLI: MCP serves its commands as tools.
export { answer, jsonOf } from './answer';
export { Input, type Command, type Context, type Values } from './command';
export { apply } from './commands/apply';
export { check } from './commands/check';
export { gate } from './commands/gate';
export { run } from './commands/run';
export { status } from './commands/status';
export { MODEL } from './guide';
