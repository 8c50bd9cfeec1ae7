---@meta
-- What gamehost adds to LÖVE, for the Lua language server. The game never loads this file.

---@alias love.LoopMode "fixed"|"variable"

---The table t.loop of love.conf. It is nil under LÖVE.
---@class love.LoopConf
---@field mode love.LoopMode
---@field rate integer ticks a second, from 1 to 1000
---@field maxframe number how many seconds of one frame count
---@field maxfps number a cap on frames a second; 0 leaves it to vsync
---@field draw "auto"|"frame"|"tick"
---@field threaded boolean tick on time however slow the renderer is
---@field smooth boolean blend between ticks for a game that ignores alpha

---The table t.ship of love.conf, which "gamehost build" reads. It is nil under LÖVE.
---@class love.ShipConf
---@field name string?
---@field version string?
---@field author string?
---@field id string? for macOS, as in "com.example.mygame"
---@field icon string?
---@field crashreports boolean?
---@field orientation ("landscape"|"portrait"|"any")?
---@field pad { left: string?, right: string?, up: string?, down: string? }? the keys of the on-screen pad
---@field buttons { key: string, label: string? }[]? the on-screen buttons

---The table t.net of love.conf, for online play. It is nil under LÖVE.
---@class love.NetConf
---@field keys table<love.KeyConstant, love.KeyConstant>[]? for each player, the key that the game sees for one that they press
---@field menu boolean? whether a built game offers to host or join before it starts
---@field players integer? from 2 to 4
---@field lobby string? as in "wss://lobby.example.com"
---@field port integer? on which to wait, with no lobby
---@field stun string? as in "stun:example.com:3478"
---@field relay boolean? whether always to use the lobby's relay

---The loop. It is nil under LÖVE.
---@class love.loop
love.loop = {}

---How far the frame being drawn lies into the next tick, from 0 to 1. It is 1 outside love.draw.
---@return number
function love.loop.getAlpha() end

---How many updates have begun.
---@return integer
function love.loop.getTick() end

---Seconds since the start by the machine's clock.
---@return number
function love.loop.getRealTime() end

---@return love.LoopMode
function love.loop.getMode() end

---@param mode love.LoopMode
function love.loop.setMode(mode) end

---@return integer rate ticks a second
function love.loop.getRate() end

---@param rate integer ticks a second, from 1 to 1000
function love.loop.setRate(rate) end

---@return number
function love.loop.getMaxFPS() end

---@param limit number frames a second; 0 leaves it to vsync
function love.loop.setMaxFPS(limit) end

---@return number
function love.loop.getTimeScale() end

---Changes how many ticks run, and never their dt.
---@param scale number above 0 and at most 100
function love.loop.setTimeScale(scale) end

---Online play. Players count from 1, and somebody who plays alone is player 1. It is nil under LÖVE.
---@class love.net
love.net = {}

---Calls love.quit, and starts the game afresh as the host of a match. It returns only if that cannot be.
---@param players integer? from 2 to 4
---@return false
function love.net.host(players) end

---Calls love.quit, and starts the game afresh as a guest. It returns only if that cannot be.
---@param invite string
---@return false
function love.net.join(invite) end

---@return integer count 1 outside a match
function love.net.getPlayerCount() end

---@param player integer
---@param key love.KeyConstant
---@param ... love.KeyConstant
---@return boolean anyDown
function love.net.isDown(player, key, ...) end

---@param player integer
---@param button integer
---@param ... integer
---@return boolean anyDown
function love.net.isMouseDown(player, button, ...) end

---@param player integer
---@return number x, number y
function love.net.getMousePosition(player) end

---@param player integer
---@return love.Joystick[]
function love.net.getJoysticks(player) end

---Draws for this machine's player alone. In a match, all that the function does but drawing is undone.
---@param draw fun(player: integer)
function love.net.drawLocal(draw) end

---Called under --watch after each save of a file in the game's folder.
---@param path string
function love.reloaded(path) end

---@class love.Body
local Body = {}

---Where to draw the body, between the last two ticks.
---@param alpha number? that of the frame, if it is left out
---@return number x, number y, number angle
function Body:getInterpolatedTransform(alpha) end

---@class gamehost.Test
---@field tick fun(count?: integer) lets the game run, for one tick unless told
---@field waitFor fun(condition: (fun(): any), limit?: integer): integer runs until it holds, for at most 600 ticks unless told
---@field press fun(key: love.KeyConstant) holds a key from the next tick on
---@field release fun(key: love.KeyConstant)
---@field tap fun(key: love.KeyConstant, ticks?: integer) presses, runs, releases, and runs one more tick
---@field click fun(x: number, y: number, button?: integer) takes two ticks
---@field type fun(text: string) takes one tick
---@field event fun(line: string) any event, as in an input file but without the tick
---@field locals fun(file?: string): table the top-level locals of a file, to read and set
---@field replay fun(file: string) plays the inputs of a recording or an input file beside the test file
---@field restart fun(rest: function) starts the game again with its saves, and runs the rest of the test there
---@field expectQuit fun(action?: function): integer|"restart" plays until the game quits, and gives its status
---@field expectError fun(action?: function, text?: string): string plays until an error, and gives its message
---@field screenshot fun(name: string) compares the frame with NAME.png beside the test file
---@field ok fun(value: any, note?: string)
---@field equal fun(got: any, expected: any, note?: string) compares tables by their content
---@field near fun(got: number, expected: number, tolerance?: number, note?: string)

---Declares a test, in a file named *_test.lua.
---@param name string
---@param body fun(t: gamehost.Test)
---@overload fun(name: string, options: gamehost.TestOptions, body: fun(t: gamehost.Test))
function test(name, body) end

---@class gamehost.TestOptions
---@field seed? integer
---@field saves? string|table<string, string> a folder beside the test file, or contents by file name
---@field args? string[] for love.load

---Declares what must hold after every tick of every test. It is broken if it fails, or returns false or nil.
---@param name string
---@param holds fun(t: gamehost.Test): any
function invariant(name, holds) end
