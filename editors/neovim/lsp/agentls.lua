return {
  cmd = { 'agentls', 'server' },
  filetypes = { 'markdown', 'json', 'jsonc', 'toml' },
  root_markers = { 'agentls.toml', '.git' },
}
