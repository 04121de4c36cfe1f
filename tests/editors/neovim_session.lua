-- Runs before each scenario: the documented set-up, and words to write scenarios in.
vim.lsp.enable('agentls')

function Wait_for(what, condition)
  assert(vim.wait(20000, condition, 20), 'waited in vain for ' .. what .. '\n' .. vim.inspect(vim.diagnostic.get()))
end

function Expect(actual, expected)
  assert(vim.deep_equal(actual, expected), vim.inspect(actual) .. ' is not ' .. vim.inspect(expected))
end

function Open(file)
  vim.cmd.edit(vim.fn.fnameescape(file))
  Wait_for('the server', function() return #vim.lsp.get_clients({ bufnr = 0 }) == 1 end)
end

function Go_to(pattern)
  assert(vim.fn.search(pattern, 'cw') > 0, pattern .. ' is not in the buffer')
end

function Text(buffer)
  return table.concat(vim.api.nvim_buf_get_lines(buffer or 0, 0, -1, true), '\n')
end

-- Waits until exactly these pieces of text are underlined.
function Expect_underlined(expected)
  Wait_for('underlines on ' .. vim.inspect(expected), function()
    return vim.deep_equal(expected, vim.tbl_map(function(d)
      return vim.api.nvim_buf_get_text(0, d.lnum, d.col, d.end_lnum, d.end_col, {})[1]
    end, vim.diagnostic.get(0)))
  end)
end

-- Types the keys, asks for completion as CTRL-X CTRL-O does, and accepts the first item.
function Complete(keys)
  vim.o.completeopt = 'menuone,noinsert'
  vim.lsp.completion.enable(true, vim.lsp.get_clients()[1].id, 0)
  function Offer()
    vim.lsp.omnifunc(1, '')
    Wait_for('the items', function() return #vim.fn.complete_info({ 'items' }).items > 0 end)
  end
  vim.api.nvim_feedkeys(vim.keycode(keys .. '<Cmd>lua Offer()<CR><C-y><Esc>'), 'tx', false)
end
