-- Drives Neovim's own LSP client and prints what it saw, as JSON. The set-up under test has been loaded already.
local function wait_for(what, condition)
  assert(vim.wait(30000, condition, 20), 'this never came: ' .. what)
end

local function journey()
  local seen = {}
  local function server() return vim.lsp.get_clients({ name = 'planstep', bufnr = 0 })[1] end
  vim.cmd('new')
  vim.cmd('silent write notes.md')
  wait_for('a server for a buffer that was just named', server)
  local first = server().id
  vim.cmd('lsp restart planstep')
  wait_for('a new server', function() return server() and server().id ~= first end)

  vim.cmd('edit ' .. vim.env.TARGET)
  local target = vim.api.nvim_get_current_buf()
  vim.cmd('cd ' .. vim.fs.dirname(vim.env.PLAN))
  vim.cmd('edit ' .. vim.fs.basename(vim.env.PLAN))
  local function count() return #vim.diagnostic.get(0) end

  wait_for('a diagnostic', function() return count() == 1 end)
  seen.code = vim.diagnostic.get(0)[1].code
  vim.cmd('silent %s/retry(never)/retry()/')
  wait_for('no diagnostic', function() return count() == 0 end)

  vim.api.nvim_buf_set_lines(target, 0, 1, true, { 'retry()' })
  wait_for('a diagnostic for the unsaved target', function() return count() == 1 end)
  seen.unsaved = vim.diagnostic.get(0)[1].code
  vim.api.nvim_buf_set_lines(target, 0, 1, true, { 'begin()' })
  wait_for('no diagnostic', function() return count() == 0 end)

  vim.ui.select = function(items, _, choose) choose(items[1]) end
  vim.fn.search('retry()')
  vim.lsp.buf.code_action()
  local function lines() return vim.api.nvim_buf_get_lines(target, 0, -1, true) end
  wait_for('the edit', function() return lines()[2] ~= 'retry()' end)
  seen.target = lines()
  seen.servers = #vim.lsp.get_clients()
  return seen
end

local ok, result = pcall(journey)
io.stdout:write(vim.json.encode(ok and result or { error = result }))
vim.cmd('qall!')
