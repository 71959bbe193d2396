if vim.g.loaded_puz then
  return
end
vim.g.loaded_puz = true

local group = vim.api.nvim_create_augroup("puz", {})

---@return string? reason why the language server cannot run, if it cannot
local function obstacle()
  if not vim.lsp.enable then
    return "the language server needs Neovim 0.11 or later"
  end
  local cmd = vim.lsp.config.puz.cmd
  if type(cmd) == "table" and vim.fn.executable(cmd[1]) == 0 then
    return ("cannot run %s; put it on the PATH, or set cmd with vim.lsp.config('puz', ...)"):format(cmd[1])
  end
end

-- Neovim itself reports a missing server only in its log.
vim.api.nvim_create_autocmd("FileType", {
  group = group,
  pattern = "puz",
  once = true,
  callback = function()
    local reason = obstacle()
    if reason then
      vim.notify("puz: " .. reason, vim.log.levels.WARN)
    end
  end,
})

if not vim.lsp.enable then
  return
end

-- This is not done in `on_attach`, because a user's own `on_attach` would replace it.
vim.api.nvim_create_autocmd("LspAttach", {
  group = group,
  callback = function(event)
    local client = vim.lsp.get_client_by_id(event.data.client_id)
    if client and client.name == "puz" and vim.g.puz_inlay_hints ~= false then
      vim.lsp.inlay_hint.enable(true, { bufnr = event.buf })
    end
  end,
})

vim.lsp.enable("puz")
