local spec = require("spec")
local thread = love.thread

spec.test("waiting for a thread that has failed is an error, not a hang", function()
  local channel = thread.newChannel()
  thread.newThread("error('no such level')\n"):start()
  spec.raises("no such level", channel.demand, channel)
  love.event.clear()
end)

spec.test("tables that are too deep or too large are refused", function()
  local channel, deep, wide = thread.newChannel(), {}, {}
  for _ = 1, 2000 do deep = { deep } end
  for _ = 1, 60 do wide = { wide, wide } end
  spec.raises("nested more than 1000 deep", channel.push, channel, deep)
  spec.raises("entries in all", channel.push, channel, wide)
  spec.equal(channel:getCount(), 0)
end)

spec.test("a released object cannot be sent", function()
  local channel, data = thread.newChannel(), love.sound.newSoundData(1)
  data:release()
  spec.raises("released", channel.push, channel, { data })
end)

spec.test("what belongs to the game's own state is an error that says so", function()
  for module, name in pairs { graphics = "newImage", event = "poll", timer = "getFPS" } do
    local t = thread.newThread(("require('love.%s').%s()\n"):format(module, name))
    t:start()
    t:wait()
    love.event.clear()
    spec.equal(t:getError():match("love%.%S+ cannot be used in a thread"), ("love.%s.%s cannot be used in a thread"):format(module, name))
  end
end)
