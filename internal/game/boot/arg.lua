-- love.arg and love.path. LÖVE makes them for its own start-up and does not document them, but games use them.

local love, pairs = love, pairs

love.arg = {
  options = { console = { a = 0 }, fused = { a = 0 }, game = { a = 1, set = true } },
  ---@type table<integer, boolean> the places in arg that are not meant for the game
  optionIndices = {},
}

if not love.filesystem.isFused() then
  love.arg.options.game.arg = { arg[1] }
  love.arg.optionIndices[1] = true
end

---The argument with the lowest index, which names the program.
---@param all table<integer, string>
---@return string, integer
function love.arg.getLow(all)
  local lowest = math.huge
  for index in pairs(all) do lowest = math.min(lowest, index) end
  return all[lowest], lowest
end

---The arguments without the game's own path. Those below index 1 keep their places.
---@param all table<integer, string>
---@return table<integer, string>
function love.arg.parseGameArguments(all)
  local own, _, lowest = {}, love.arg.getLow(all) -- main.lua has run, and may have named a sound "select"
  for i = lowest, #all do
    if not love.arg.optionIndices[i] then own[i < 1 and i or #own + 1] = all[i] end
  end
  return own
end

love.path = {}

---@param path string
---@return string path, integer replaced
function love.path.normalslashes(path) return path:gsub("\\", "/") end

---@param path string
---@return string
function love.path.endslash(path) return path:find("/$") and path or path .. "/" end

---Whether a path starts at a root or a drive.
---@param path string
---@return boolean
function love.path.abs(path) return (path:find("^[/\\]") or path:find("^%a:")) ~= nil end

---@param path string
---@return string
function love.path.getFull(path)
  if love.path.abs(path) then return love.path.normalslashes(path) end
  local base = love.path.endslash((love.path.normalslashes(love.filesystem.getWorkingDirectory())))
  return ((base .. love.path.normalslashes(path)):gsub("/%.$", ""))
end

---What follows the last slash. A slash at the very start does not count.
---@param path string
---@return string
function love.path.leaf(path)
  path = love.path.normalslashes(path)
  return path:match("^.+/(.*)$") or path
end
