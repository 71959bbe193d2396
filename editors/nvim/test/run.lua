-- Drives the plugin and the language server in a real Neovim:
--
--     nvim --clean --headless -l editors/nvim/test/run.lua PATH/TO/puz

local puz = vim.fn.fnamemodify(assert(arg[1], "give the path of puz"), ":p")
vim.opt.runtimepath:prepend(vim.fn.fnamemodify(arg[0], ":p:h:h"))
vim.o.swapfile = false
vim.lsp.config("puz", { cmd = { puz, "lsp" }, settings = { puz = { timeout = 30, memory = 256 } } })
vim.cmd("runtime! ftdetect/puz.lua plugin/puz.lua")
vim.cmd("syntax enable")

local PATIENCE_MS = 30000
local TIDY = [[
rotation two-pulls {
    layout classic
    board {
        . . 1 . 1 . .
        . . 1 . 1 . .
        3 2 3 2 3 1 3
        . . 2 . 2 . .
        3 1 2 2 2 3 1
        . . 2 . 1 . .
        . . 3 . 3 . .
    }
}]]

local failed = false

---@param name string
---@param body fun()
local function test(name, body)
  local ok, problem = pcall(body)
  failed = failed or not ok
  io.stdout:write(ok and ("ok      %s\n"):format(name) or ("FAILED  %s\n%s\n"):format(name, problem))
end

---@param actual any
---@param expected any
local function same(actual, expected)
  if not vim.deep_equal(actual, expected) then
    error(("expected %s, got %s"):format(vim.inspect(expected), vim.inspect(actual)), 2)
  end
end

---@param what string
---@param condition fun(): boolean
local function await(what, condition)
  if not vim.wait(PATIENCE_MS, condition, 20) then
    error("timed out waiting for " .. what, 2)
  end
end

---@param source string
local function open(source)
  local file = vim.fn.tempname() .. ".puz"
  vim.fn.writefile(vim.split(source, "\n"), file)
  vim.cmd.edit({ vim.fn.fnameescape(file), bang = true })
end

---@return string
local function text()
  return table.concat(vim.api.nvim_buf_get_lines(0, 0, -1, true), "\n")
end

---@param line integer counted from 1
---@param word string
---@return string group the syntax group where `word` first starts on that line
local function group(line, word)
  local column = assert(vim.fn.getline(line):find(word, 1, true))
  return vim.fn.synIDattr(vim.fn.synID(line, column, 1), "name")
end

test("the file type is detected", function()
  open(TIDY)
  same(vim.bo.filetype, "puz")
  same(vim.bo.commentstring, "# %s")
end)

test("lines are indented as they are typed", function()
  open("")
  vim.cmd("normal! igraph a {\r# {\redges {\rx -> y\r}\r}")
  same(text(), "graph a {\n    # {\n    edges {\n        x -> y\n    }\n}")
end)

test("keywords depend on their place, even after missing braces", function()
  open([[
graph first {
    edges {
        from -> to: 1.5 # why
checkers second { rules english; goal win in 3
    title "# }"; expect no-cook in 4
}
layout third
{
    move L/R (a b)
}
checkers fourth { goal white wins; expect no-dual }
checkers fifth { goal gain 2 in 3; expect last-move }]])
  same(group(1, "first"), "puzName")
  same(group(2, "edges"), "puzKeyword")
  same(group(3, "from"), "puzRows")
  same(group(3, "1.5"), "puzCost")
  same(group(3, "why"), "puzComment")
  same(group(4, "checkers"), "puzKind")
  same(group(4, "english"), "puzRules")
  same(group(4, "3"), "puzNumber")
  same(group(5, "#"), "puzString")
  same(group(5, "no-cook"), "puzDepth")
  same(group(7, "layout"), "puzKind")
  same(group(9, "R"), "puzMove")
  same(group(11, "wins"), "puzGoal")
  same(group(11, "no-dual"), "puzDepth")
  same(group(12, "gain"), "puzGain")
  same(group(12, "3"), "puzNumber")
  same(group(12, "last-move"), "puzSubject")
end)

test("moves have powers, and counts may be up to order", function()
  open([[
layout l { move U (a b) powers; up to U
    move Z = U U powers }
rotation r { scramble powers; expect count 2 up to order }]])
  same({ group(1, "powers"), group(2, "powers") }, { "puzPowers", "puzPowers" })
  same({ group(1, "up to"), group(3, "scramble") }, { "puzKeyword", "puzKeyword" })
  same({ group(3, "powers"), group(3, "order") }, { "puzBody", "puzOrder" })
end)

test("a misspelt layout is reported, and its quick fix mends it", function()
  open((TIDY:gsub("classic", "clasic")))
  await("a diagnostic", function()
    return #vim.diagnostic.get(0) > 0
  end)
  local diagnostic = vim.diagnostic.get(0)[1]
  same({ diagnostic.code, diagnostic.lnum, diagnostic.col }, { "unknown-layout", 1, 11 })

  vim.api.nvim_win_set_cursor(0, { diagnostic.lnum + 1, diagnostic.col })
  vim.lsp.buf.code_action({
    apply = true,
    filter = function(action)
      return action.kind == "quickfix"
    end,
  })
  await("the fix", function()
    return text() == TIDY
  end)
  await("the diagnostic to go", function()
    return #vim.diagnostic.get(0) == 0
  end)
end)

test("the answer is an inlay hint on the puzzle's first line", function()
  open(TIDY)
  await("a hint with A C", function()
    return vim.iter(vim.lsp.inlay_hint.get({ bufnr = 0 })):any(function(item)
      local hint = item.inlay_hint
      return hint.position.line == 0 and vim.inspect(hint.label):find("A C", 1, true) ~= nil
    end)
  end)
end)

test("formatting restores the indentation", function()
  open((TIDY:gsub("\n +", "\n")))
  await("the server", function()
    return #vim.lsp.get_clients({ bufnr = 0, method = "textDocument/formatting" }) > 0
  end)
  vim.lsp.buf.format({ timeout_ms = PATIENCE_MS })
  same(text(), TIDY)
end)

test("a byte that is not UTF-8 is reported, and nothing is formatted until it is gone", function()
  open((TIDY:gsub("\n +", "\n")))
  await("the server", function()
    return #vim.lsp.get_clients({ bufnr = 0, method = "textDocument/formatting" }) > 0
  end)
  vim.api.nvim_buf_set_lines(0, 1, 1, true, { 'title   "caf\233"', "# kept" })
  await("a diagnostic", function()
    return #vim.diagnostic.get(0) > 0
  end)
  local diagnostic = vim.diagnostic.get(0)[1]
  same({ diagnostic.code, diagnostic.lnum, diagnostic.col }, { "bad-encoding", 1, 12 })
  local before = text()
  vim.lsp.buf.format({ timeout_ms = PATIENCE_MS })
  same(text(), before)

  vim.api.nvim_buf_set_lines(0, 1, 2, true, { 'title   "café"' })
  vim.lsp.buf.format({ timeout_ms = PATIENCE_MS })
  same(text(), (TIDY:gsub("\n", '\n    title "café"\n    # kept\n', 1)))
end)

test("a used file is followed when it is moved, and when that is announced", function()
  local old, new = vim.fn.tempname() .. ".puz", vim.fn.tempname() .. ".puz"
  vim.fn.writefile({ "layout ring { cells { a b }; move S (a b); goal { x y } }" }, old)
  local function user(path)
    return ('use "%s"\nrotation p { layout ring; board { y x } }'):format(vim.fs.basename(path))
  end
  open(user(old))
  await("the answer", function()
    return #vim.lsp.inlay_hint.get({ bufnr = 0 }) > 0
  end)
  assert(os.rename(old, new))
  await("a diagnostic", function()
    return #vim.diagnostic.get(0) > 0
  end)
  assert(os.rename(new, old))
  await("the diagnostic to go", function()
    return #vim.diagnostic.get(0) == 0
  end)

  -- A file manager plugin announces a rename with this request.
  local client = vim.lsp.get_clients({ bufnr = 0 })[1]
  local files = { { oldUri = vim.uri_from_fname(old), newUri = vim.uri_from_fname(new) } }
  local response = assert(client:request_sync("workspace/willRenameFiles", { files = files }, PATIENCE_MS))
  vim.lsp.util.apply_workspace_edit(response.result, client.offset_encoding)
  same(text(), user(new))
end)

vim.cmd(failed and "cquit" or "qall!")
