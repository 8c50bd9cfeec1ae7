---Draws a scene that many times, and prints its name, the milliseconds of processor time a frame, and the count.
---@param name string
---@param count integer
---@param scene fun(frame: integer)
return function(name, count, scene)
  local frame, started = 0, nil
  function love.draw()
    if frame == count then
      print(string.format("%s %.3f %d", name, (os.clock() - started) * 1000 / count, count))
      love.event.quit()
    elseif frame < count then
      started = started or os.clock()
      scene(frame)
    end
    frame = frame + 1
  end
end
