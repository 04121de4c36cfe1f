import { commands, ExtensionContext, window, workspace } from "vscode";
import { Server } from "./server";
import { registerShow } from "./show";
import { registerStatus } from "./status";
import { registerSuggestWhileTyping } from "./suggest";

let server: Server;

export async function activate(context: ExtensionContext): Promise<void> {
  const log = window.createOutputChannel("agentls", { log: true });
  server = new Server(context, log);
  context.subscriptions.push(
    log,
    registerStatus(server),
    registerShow(server),
    registerSuggestWhileTyping(server),
    commands.registerCommand("agentls.restart", () => server.restart()),
    commands.registerCommand("agentls.showLog", () => log.show()),
    workspace.onDidChangeConfiguration(
      (change) => change.affectsConfiguration("agentls.path") && server.restart(),
    ),
    workspace.onDidGrantWorkspaceTrust(() => server.restart()),
  );
  await server.restart();
}

export function deactivate(): Promise<void> {
  return server.stop();
}
