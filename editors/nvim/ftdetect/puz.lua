vim.filetype.add({ extension = { puz = "puz" } })
