-- What a person would do in Neovim. It writes what it saw to seen.json.
local seen = {}

local function wait(condition)
  assert(vim.wait(60000, condition, 10), "nothing came")
end

local function ask(method, more)
  local params = vim.tbl_extend("force", vim.lsp.util.make_position_params(0, "utf-16"), more or {})
  local _, answer = next(vim.lsp.buf_request_sync(0, "textDocument/" .. method, params, 60000))
  return answer.result
end

local function go_to(pattern)
  assert(vim.fn.search(pattern, "cw") > 0, pattern)
end

local function session()
  vim.cmd("edit ui/hud.yaml")
  -- The emoji takes two of the protocol's units, and four of Neovim's.
  vim.fn.append("$", '    - {type: text, text: "😀\226\128\168é", colr: $gold}')
  wait(function() return #vim.diagnostic.get(0) > 0 end)
  local mistake = vim.diagnostic.get(0)[1]
  seen.underlined = vim.fn.getline(mistake.lnum + 1):sub(mistake.col + 1, mistake.end_col)

  go_to("colr")
  local range = vim.lsp.util.make_range_params(0, "utf-16").range
  local fix = ask("codeAction", { range = range, context = { diagnostics = {} } })[1]
  vim.lsp.util.apply_workspace_edit(fix.edit, "utf-16")
  wait(function() return #vim.diagnostic.get(0) == 0 end)
  seen.hover = ask("hover").contents.value

  vim.fn.append("$", "    - {type: slider, orientation: ve}")
  go_to("ve\\zs}")
  for _, item in ipairs(ask("completion").items) do
    if item.label == "vertical" then
      vim.lsp.util.apply_text_edits({ item.textEdit }, vim.api.nvim_get_current_buf(), "utf-16")
    end
  end
  seen.outline = vim.tbl_map(function(symbol) return symbol.name end, ask("documentSymbol"))
  seen.swatches = #ask("documentColor")

  go_to("type: \\zscard")
  seen.definition = vim.fn.fnamemodify(vim.uri_to_fname(ask("definition")[1].uri), ":t")
  vim.lsp.util.apply_workspace_edit(ask("rename", { newName = "tile" }), "utf-16")
  vim.cmd("wall")
end

local _, failure = xpcall(session, debug.traceback)
seen.failure = failure
vim.fn.writefile({ vim.fn.json_encode(seen) }, "seen.json")
vim.cmd("qall!")
