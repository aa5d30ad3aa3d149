// All that another adapter may use of the CLI: MCP serves its commands as tools.
export { answer, asJson, jsonOf } from './answer';
export { Input, type Command, type Context, type Values } from './command';
export { MODEL } from './guide';
export { COMMANDS } from './table';
