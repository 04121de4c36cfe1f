// A read-only view of what each host loads from a file. It follows edits to that file.
import * as path from "node:path";
import { commands, Disposable, EventEmitter, languages, Uri, ViewColumn, window, workspace } from "vscode";
import { Server } from "./server";

const SCHEME = "agentls";

export function registerShow(server: Server): Disposable {
  const changed = new EventEmitter<Uri>();

  async function provideTextDocumentContent(view: Uri): Promise<string> {
    const answer = await server.ask<{ text: string }>("agentls/show", Uri.parse(view.query));
    return answer?.text ?? "agentls knows no host that reads this file.";
  }

  async function show(): Promise<void> {
    const file = window.activeTextEditor?.document.uri;
    if (!file)
      return void window.showInformationMessage("Open an agent, skill, command or settings file first.");
    await window.showTextDocument(viewOf(file), { viewColumn: ViewColumn.Beside, preserveFocus: true });
  }

  return Disposable.from(
    commands.registerCommand("agentls.show", show),
    workspace.registerTextDocumentContentProvider(SCHEME, {
      onDidChange: changed.event,
      provideTextDocumentContent,
    }),
    languages.onDidChangeDiagnostics(({ uris }) => uris.forEach((file) => changed.fire(viewOf(file)))),
  );
}

function viewOf(file: Uri): Uri {
  return Uri.from({ scheme: SCHEME, path: `${path.basename(file.path)} as loaded`, query: file.toString() });
}
