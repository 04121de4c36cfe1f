// VS Code has suggestions of its own for agents, skills, prompts and rules, and no extension can turn them
// off. So those of ours that it has too are left out.
import { commands, CompletionItem, CompletionItemKind, CompletionList } from "vscode";
import { Middleware } from "vscode-languageclient/node";

const LANGUAGES = ["chatagent", "instructions", "prompt", "skill"];
const asking = new Set<string>();

export const withoutDuplicates: Middleware["provideCompletionItem"] = async (
  document,
  position,
  context,
  token,
  next,
) => {
  if (!LANGUAGES.includes(document.languageId)) return next(document, position, context, token);
  // Asking for everyone's suggestions also asks for ours, perhaps after further keystrokes.
  const place = `${document.uri} ${position.line} ${position.character}`;
  if (asking.has(place)) return next(document, position, context, token);
  const ours = await next(document, position, context, token);
  // On our trigger characters, VS Code is not asked for its own.
  if (!(ours instanceof CompletionList) || !ours.items.length || context.triggerCharacter) return ours;
  asking.add(place);
  try {
    const all = await commands.executeCommand<CompletionList>(
      "vscode.executeCompletionItemProvider",
      document.uri,
      position,
    );
    const taken = new Set(all.items.filter((item) => isKeyOrValue(item) && !isOurs(item)).map(labelOf));
    return new CompletionList(
      ours.items.filter((item) => !taken.has(labelOf(item))),
      ours.isIncomplete,
    );
  } finally {
    asking.delete(place);
  }
};

function isKeyOrValue({ kind }: CompletionItem): boolean {
  return kind === CompletionItemKind.Property || kind === CompletionItemKind.Value;
}

/** The server sorts its suggestions by a rank of four digits. */
function isOurs({ sortText }: CompletionItem): boolean {
  return /^\d{4}$/.test(sortText ?? "");
}

function labelOf({ label }: CompletionItem): string {
  return typeof label === "string" ? label : label.label;
}
