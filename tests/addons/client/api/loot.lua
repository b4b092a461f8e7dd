-- Items, and the loot addon that Raidbook_Persistence works beside.
return {
  flavours = { "tbc" },
  optional = { "Gargul", "GargulDB", "ChatEdit_InsertLink" },
  state = function(client)
    client.state.items = {}
  end,
  globals = {
    -- The game answers only for items that it has cached: specs put their names in `state.items`.
    ["C_Item.GetItemInfo"] = function(client, item)
      return client.state.items[item]
    end,
    -- No chat box is open to take the link.
    ["ChatFrameUtil.InsertLink"] = function()
      return false
    end,
  },
  helpers = {
    ---Shift-clicks an item link, in the TBC client.
    shiftClick = function(client, link)
      return client:press(client.env.ChatFrameUtil.InsertLink, link)
    end,
  },
  -- The deprecated name is a copy, so a hook on one name does not see calls through the other.
  boot = function(client)
    rawset(client.env, "ChatEdit_InsertLink", client.env.ChatFrameUtil.InsertLink)
  end,
}
