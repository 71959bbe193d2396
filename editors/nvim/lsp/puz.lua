---@type vim.lsp.Config
return {
  cmd = { "puz", "lsp" },
  filetypes = { "puz" },
  root_markers = { ".git" },
}
