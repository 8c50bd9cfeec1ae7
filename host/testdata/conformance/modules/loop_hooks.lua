-- The loop calls the functions that a game has put in the place of LÖVE's, and a callback may yield.
-- reads pixels
local probe = require("probe")
local g, calls = love.graphics, {}

local function follow(module, name)
  local original = module[name]
  module[name] = function(...)
    calls[#calls + 1] = name .. "(" .. table.concat({ ... }, ",") .. ")"
    return original(...)
  end
end

local function addAnEvent()
  local poll = love.event.poll
  function love.event.poll()
    local real, added = poll(), false
    return function()
      if added then return real() end
      added = true
      return "textinput", "added"
    end
  end
end

local function drawOverEachFrame()
  local present = g.present
  function g.present()
    g.setColor(0, 1, 0)
    g.rectangle("fill", 0, 0, 8, 8)
    present()
    calls[#calls + 1] = "presented"
  end
end

function love.load()
  probe.case("a yield", function() return select("#", coroutine.yield(1, 2)) end)
  probe.case("a yield under a function of LÖVE's", function()
    local canvas = g.newCanvas(1, 1)
    return (pcall(canvas.renderTo, canvas, coroutine.yield))
  end)
  g.setBackgroundColor(1, 0, 0)
  addAnEvent()
  drawOverEachFrame()
  for _, name in ipairs({ "origin", "getBackgroundColor", "clear" }) do follow(g, name) end
  follow(love.event, "pump")
end

function love.textinput(text) calls[#calls + 1] = text end

local drawn = false
function love.draw()
  if drawn then return end
  drawn = true
  probe.say("before the first draw", table.concat(calls, " ", #calls - 2), calls[1], calls[2])
  calls = {}
  g.captureScreenshot(function(shot)
    probe.say("over the frame", shot:getPixel(4, 4))
    probe.say("the background", shot:getPixel(20, 20))
    probe.done()
  end)
end

function love.quit() probe.say("after it", calls[1], calls[2], calls[3]) end
