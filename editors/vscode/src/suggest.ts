// VS Code opens no completion while one types in Markdown, and its setting for that covers every
// Markdown file. So at the start of each word, open the list if the server has something to offer.
import { commands, Disposable, window, workspace } from "vscode";
import { CompletionItem, CompletionList, CompletionRequest } from "vscode-languageclient/node";
import { Server } from "./server";

export function registerSuggestWhileTyping(server: Server): Disposable {
  return workspace.onDidChangeTextDocument(
    async ({ document, contentChanges: [change], reason: undoOrRedo }) => {
      const editor = window.activeTextEditor;
      if (document !== editor?.document || document.languageId !== "markdown" || undoOrRedo) return;
      if (
        !workspace.getConfiguration("agentls").get("suggestWhileTyping") ||
        !/^\w$/.test(change?.text ?? "")
      )
        return;
      const { line, character } = change.range.start;
      if (/\w/.test(document.lineAt(line).text.charAt(character - 1))) return;

      const position = { line, character: character + 1 };
      const answer = await server.ask<CompletionList | CompletionItem[]>(
        CompletionRequest.method,
        document.uri,
        { position },
      );
      const items = Array.isArray(answer) ? answer : answer?.items;
      if (items?.length && editor === window.activeTextEditor && editor.selection.active.line === line) {
        await commands.executeCommand("editor.action.triggerSuggest", { auto: true });
      }
    },
  );
}
