-- Takes the place of a game's main.lua, so that LÖVE and gamehost play it alike: the same dt, seeds and
-- events. It reports when the first frame has been shown, and then what the others cost.
-- A tick is all that lies between two presents: events, update and draw.
local FRAMES, STEP = tonumber(os.getenv("BENCH_FRAMES")), 1 / 60
local LEAD_IN = tonumber(os.getenv("BENCH_LEAD_IN")) or 0 -- frames that do not count
local PACED = os.getenv("BENCH_PACED") ~= nil -- by the real clock, as on a display of 60 Hz
local print, clock, exit = print, os.clock, os.exit
local now, sleep, present = love.timer.getTime, love.timer.sleep, love.graphics.present
local frame, time, started, presented = 0, 0, 0, 0
local ticks = {} ---@type number[]
local held, pointer = {}, { 0, 0 } ---@type table<string|number, boolean>, number[]

---Ends the run, where an error screen would wait for ever.
local function giveUp(message) io.stderr:write(debug.traceback(tostring(message)), "\n") end
love.errorhandler = giveUp

local script = {} ---@type table<integer, (string|number)[][]>
for line in (love.filesystem.read("bench.input") or ""):gmatch("[^\r\n]+") do
  local words = {}
  for word in line:gmatch("%S+") do words[#words + 1] = not line:find("key") and tonumber(word) or word end
  local tick = tonumber(table.remove(words, 1))
  if tick then
    script[tick] = script[tick] or {}
    table.insert(script[tick], words)
  end
end

---@param name string
local function happen(name, a, b, c)
  if name:find("^key") then
    held[a] = name == "keypressed"
    love.event.push(name, a, a, false)
  elseif name == "mousemoved" then
    love.event.push(name, a, b, a - pointer[1], b - pointer[2], false)
    pointer = { a, b }
  elseif name:find("^mouse") then
    held[c], pointer = name == "mousepressed", { a, b }
    love.event.push(name, a, b, c, false, 1)
  end
end

local function isDown(...)
  for _, control in ipairs({ ... }) do
    if held[control] then return true end
  end
  return false
end

local keyboard, mouse = love.keyboard or {}, love.mouse or {} -- a game may switch either off
keyboard.isDown, keyboard.isScancodeDown, mouse.isDown = isDown, isDown, isDown
function mouse.getPosition() return pointer[1], pointer[2] end
function mouse.getX() return pointer[1] end
function mouse.getY() return pointer[2] end
function love.timer.step() return STEP end
function love.timer.getDelta() return STEP end
function love.timer.sleep(seconds) time = time + seconds end
function love.timer.getTime()
  time = time + 1e-5 -- or a loop that waits for a time would never end
  return time
end
function os.time() return 1 end
if love.math then love.math.setRandomSeed(1) end
io.stdout:setvbuf("no")

function love.graphics.present()
  if frame >= 2 + LEAD_IN then ticks[#ticks + 1] = (now() - presented) * 1000 end
  present()
  if PACED and frame >= 2 then sleep(math.max(presented + STEP - now(), 0)) end
  frame = frame + 1
  time = math.max(time, frame * STEP)
  if frame == 2 then print("bench: shown") end -- a present may return before its frame is shown, but not the one after it
  if frame == 2 + LEAD_IN then
    started = clock()
  elseif #ticks == FRAMES then
    local perFrame = (clock() - started) * 1000 / FRAMES
    table.sort(ticks)
    print("bench: " .. perFrame .. " " .. ticks[math.ceil(FRAMES / 2)] .. " " .. ticks[math.ceil(FRAMES * 0.99)])
    exit(0)
  end
  for _, event in ipairs(script[frame] or {}) do happen(unpack(event)) end
  presented = now()
end

function love.run()
  if love.load then love.load({}, {}) end
  return function()
    love.event.pump()
    for name, a, b, c, d, e in love.event.poll() do
      if name == "quit" then return 1 end
      love.handlers[name](a, b, c, d, e)
    end
    if love.update then love.update(STEP) end
    love.graphics.origin()
    love.graphics.clear(love.graphics.getBackgroundColor())
    if love.draw then love.draw(1) end
    love.graphics.present()
  end
end

love.filesystem.load("bench_main.lua")()

love.errorhandler = giveUp
