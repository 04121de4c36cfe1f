// Calls the loaders inside a Qwen Code release: node qwen.mjs PACKAGE files|names|matchers
import fs from 'node:fs';
import { registerHooks } from 'node:module';
import path from 'node:path';
import { pathToFileURL } from 'node:url';

const [release, question] = process.argv.slice(2);
const root = process.cwd();

// The bundle exports few of its loaders, so each chunk is given a window on its own scope.
registerHooks({
  load(url, context, next) {
    const loaded = next(url, context);
    if (!url.includes('/chunks/chunk-')) return loaded;
    return { ...loaded, source: `${loaded.source}\nexport const lookUp = name => eval(name);` };
  },
});
const chunks = fs
  .globSync(path.join(release, 'chunks', 'chunk-*.js'))
  .map(file => ({ file, text: fs.readFileSync(file, 'utf8') }));

async function internal(name) {
  const declaration = new RegExp(`^(var|function|async function) ${name}\\b`, 'm');
  const { file } = chunks.find(({ text }) => declaration.test(text));
  return (await import(pathToFileURL(file))).lookUp(name);
}

async function names() {
  const ids = Object.values(await internal('ToolNames'));
  const matcherTargets = await internal('getToolMatcherTargets');
  const agentAliases = {
    ...(await internal('ToolDisplayNames')),
    ...Object.keys(await internal('ToolDisplayNamesMigration')),
  };
  return {
    events: Object.values(await internal('HookEventName')),
    tools: ids,
    'agent tools': [...ids, ...Object.values(agentAliases)],
    'matcher tools': ids.flatMap(matcherTargets),
    'rule tools': Object.keys(await internal('TOOL_NAME_ALIASES')),
  };
}

async function files() {
  const config = {
    getProjectRoot: () => root,
    getExtensions: () => [],
    getActiveExtensions: () => [],
    getFolderTrustFeature: () => false,
    getFolderTrust: () => true,
    getBareMode: () => false,
    isSafeMode: () => false,
  };
  const create = async name => new (await internal(name))(config);
  const commands = await (await create('FileCommandLoader')).loadCommands(new AbortController().signal);
  const loaded = [
    ...(await (await create('SubagentManager')).listSubagentsAtLevel('project')),
    ...(await (await create('SkillManager')).listSkillsAtLevel('project')),
    ...(await (await internal('loadRulesFromDir'))(path.join(root, '.qwen', 'rules'), [])),
    ...commands.map(command => ({ ...command, filePath: `.qwen/commands/${command.name}.md` })),
  ];
  return Object.fromEntries(loaded.map(file => [path.relative(root, file.filePath), file]));
}

// Reads a list of matchers, and gives the tools that each fits.
async function matchers() {
  const ids = Object.values(await internal('ToolNames'));
  const [fits, aliasesOf] = [await internal('matchesHookPattern'), await internal('getToolMatcherTargets')];
  const asked = JSON.parse(fs.readFileSync(0, 'utf8'));
  return asked.map(matcher => ids.filter(id => fits(matcher, id, { aliases: aliasesOf(id) })).sort());
}

const answer = JSON.stringify(await { names, files, matchers }[question]());
process.stdout.write(answer, () => process.exit(0));
