// Chooses the server program: the setting, then PATH, then the extension's own.
import { execFile } from "node:child_process";
import { existsSync } from "node:fs";
import { homedir } from "node:os";
import * as path from "node:path";
import { promisify } from "node:util";
import { ExtensionContext, workspace } from "vscode";

export interface Program {
  path: string;
  /** What the user can do if it does not start. */
  remedy: string;
}

const FILE_NAME = process.platform === "win32" ? "agentls.exe" : "agentls";

export function chooseProgram(context: ExtensionContext): Program {
  const configured = fromSetting();
  if (configured) {
    return {
      path: configured,
      remedy: 'Correct the setting "agentls.path", or clear it to use the built-in server.',
    };
  }
  const installed = fromSearchPath();
  if (installed) {
    return { path: installed, remedy: "Reinstall it, or take it off PATH to use the built-in server." };
  }
  return {
    path: context.asAbsolutePath(path.join("dist", "server", FILE_NAME)),
    remedy: 'Install the extension built for this platform, or set "agentls.path" to an installed agentls.',
  };
}

/** The program's version line. Rejects, with the reason in words, unless it is a working agentls. */
export async function versionOf(program: Program): Promise<string> {
  const { stdout } = await promisify(execFile)(program.path, ["--version"], { timeout: 30_000 }).catch(
    (error) => {
      if (!existsSync(program.path)) throw new Error("there is no such file");
      if (error.code === "EACCES") throw new Error("it is not executable");
      if (error.killed) throw new Error("it does not answer");
      throw new Error((error.stderr || error.message).trim().split("\n").pop());
    },
  );
  if (!stdout.startsWith("agentls ")) throw new Error("it is not agentls");
  return stdout.trim();
}

function fromSetting(): string | undefined {
  const setting = workspace
    .getConfiguration("agentls")
    .get("path", "")
    .replace(/^~(?=[\\/])/, homedir)
    .replace(/^\$\{workspaceFolder\}/, ".");
  if (path.isAbsolute(setting)) return setting;
  // Even in the user's own settings, a relative path would let the workspace supply the program.
  const folder = workspace.isTrusted && workspace.workspaceFolders?.[0];
  return setting && setting !== "agentls" && folder ? path.resolve(folder.uri.fsPath, setting) : undefined;
}

function fromSearchPath(): string | undefined {
  return (process.env.PATH ?? "")
    .split(path.delimiter)
    .filter(path.isAbsolute) // A relative entry would point into the workspace.
    .map((folder) => path.join(folder, FILE_NAME))
    .find(existsSync);
}
