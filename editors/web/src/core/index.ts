// puz as WebAssembly in workers: the language server, and the tasks that the command's subcommands would do.

export { browserPlatform } from "./browser.js";
export type { Message, Platform, Thread } from "./platform.js";
export { runTask } from "./run-task.js";
export { Server } from "./server.js";
