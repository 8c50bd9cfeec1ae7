-- Either end of an exchange, under LÖVE or gamehost. Arguments: "plain" or "packed", then for a client the server's address.
-- The server prints its address and echoes. The client checks that all its reliable messages come back in order.
local enet = require("enet")

local function messages()
  local list, noise, seed = {}, {}, 1
  for i = 1, 1300 do
    seed = seed * 16807 % 2147483647
    noise[i] = string.char(seed % 256)
  end
  for i = 1, 300 do list[i] = ("message %d "):format(i):rep(1 + i % 40) end -- an empty one crashes ENet's compressor
  list[100], list[200], list[250] = ("0123456789"):rep(8000), ("\0"):rep(3000), table.concat(noise):sub(1, 900) .. ("ab"):rep(200)
  return list
end

local function serve(host)
  io.write(host:get_socket_address(), "\n")
  io.flush()
  while true do
    local event = host:service(10) or {}
    if event.type == "receive" then
      event.peer:send(event.data, event.channel, event.channel == 0 and "reliable" or event.data)
    elseif event.type then
      print(event.type .. " " .. event.data)
      if event.type == "disconnect" then return end
    end
  end
end

-- LÖVE's ENet sleeps through a long wait, and meanwhile neither repeats what was lost nor gives up on a peer.
local function await(host)
  while true do
    local event = host:service(10)
    if event then return event end
  end
end

local function call(host, address)
  local peer, list, echoed, loose = host:connect(address, 2, 41), messages(), 0, {}
  assert(await(host).type == "connect")
  for _, message in ipairs(list) do peer:send(message) end
  while echoed < #list or not (loose.unreliable and loose.unsequenced) do
    local event = host:service(10)
    if not event then
      peer:send("unreliable", 1, "unreliable")
      peer:send("unsequenced", 1, "unsequenced")
    elseif event.channel == 1 then
      loose[event.data] = true
    else
      echoed = echoed + 1
      assert(event.data == list[echoed], "message " .. echoed .. " differs")
    end
  end
  peer:disconnect(42)
  print(echoed .. " " .. await(host).type) -- by a timeout, if the server's last word is lost
end

function love.load(args)
  local host = assert(enet.host_create("127.0.0.1:0", 1, 2))
  if args[1] == "packed" then host:compress_with_range_coder() end
  if args[2] then call(host, args[2]) else serve(host) end
  love.event.quit()
end

function love.errorhandler(message) print(message) end
