-- A button that is dragged around the minimap's edge.

---@class Common
local ns = select(2, ...)
---@class UI
local UI = ns.UI
local Kit = UI.Kit

---@class MinimapSpec
---@field icon string|integer
---@field settings { angle: number?, hidden: boolean? } a saved table
---@field angle number? in degrees, until the player moves it
---@field onClick fun(mouseButton: string)
---@field tooltip Lines|fun(): Lines

local function addTexture(button, layer, texture, size, point)
  local picture = button:CreateTexture(nil, layer)
  picture:SetTexture(texture)
  picture:SetSize(size, size)
  picture:SetPoint(point)
end

---Makes the button, whose global name is `<Addon>MinimapButton`.
---@param spec MinimapSpec
---@return table button with `SetHidden(hidden)`
function UI.Minimap(spec)
  local settings = spec.settings
  local button = CreateFrame("Button", ns.name .. "MinimapButton", Minimap)
  button:SetSize(31, 31)
  button:SetFrameStrata("MEDIUM")
  button:SetFrameLevel(8)
  button:SetHighlightTexture("Interface\\Minimap\\UI-Minimap-ZoomButton-Highlight")
  addTexture(button, "ARTWORK", spec.icon, 18, "CENTER")
  -- The ring is in the top left of its picture, which is larger in the classic clients.
  addTexture(
    button,
    "OVERLAY",
    "Interface\\Minimap\\MiniMap-TrackingBorder",
    select(4, GetBuildInfo()) < 100000 and 53 or 50,
    "TOPLEFT"
  )

  local function place()
    local angle = math.rad(tonumber(settings.angle) or spec.angle or 200)
    local radius = Minimap:GetWidth() / 2 + 5
    button:SetPoint("CENTER", Minimap, "CENTER", math.cos(angle) * radius, math.sin(angle) * radius)
  end

  local function followCursor()
    local scale, x, y = Minimap:GetEffectiveScale(), GetCursorPosition()
    local centreX, centreY = Minimap:GetCenter()
    settings.angle = math.floor(math.deg(math.atan2(y / scale - centreY, x / scale - centreX)) + 0.5) % 360
    place()
  end

  button:RegisterForDrag("LeftButton")
  button:SetScript("OnDragStart", function()
    button:SetScript("OnUpdate", followCursor)
  end)
  button:SetScript("OnDragStop", function()
    button:SetScript("OnUpdate", nil)
  end)
  button:RegisterForClicks("LeftButtonUp", "RightButtonUp")
  button:SetScript("OnClick", function(_, mouseButton)
    Kit.act(spec.onClick, mouseButton)
  end)
  UI.Tooltip(button, spec.tooltip)

  function button.SetHidden(_, hidden)
    settings.hidden = hidden or nil
    button:SetShown(not hidden)
  end

  place()
  button:SetShown(not settings.hidden)
  -- Other addons may resize the minimap as they load.
  ns.On("PLAYER_ENTERING_WORLD", place)
  return button
end
