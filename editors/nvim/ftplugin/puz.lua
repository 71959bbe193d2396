if vim.b.did_ftplugin then
  return
end
vim.b.did_ftplugin = 1

vim.bo.comments = ":#"
vim.bo.commentstring = "# %s"
vim.bo.expandtab = true
vim.bo.shiftwidth = 4
vim.bo.softtabstop = -1
vim.opt_local.iskeyword:append({ "'", "-" })
-- Wrapping a row would change the board.
vim.opt_local.formatoptions:remove("t")

vim.b.undo_ftplugin = "setlocal comments< commentstring< expandtab< shiftwidth< softtabstop<"
  .. " iskeyword< formatoptions<"
