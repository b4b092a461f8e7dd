-- Every tag with its category, beside the options.

---@class Keys
local ns = select(2, ...)

local TagList = {}
ns.TagList = TagList

local UI, Text = ns.UI, ns.Text

---@param tag string
local function recategorise(tag)
  UI.Prompt({
    title = "Category",
    text = ("Which category is %s in?"):format(Text.escape(tag)),
    hint = "Category name",
    value = ns.db.tags[tag],
    accept = "Save",
    onAccept = function(category)
      if Text.trim(category) == "" then
        return "Give the category a name."
      end
      ns.db.tags[tag] = ns.db.tags[tag] and Text.trim(category)
    end,
  })
end

---@param tag string
local function deleteTag(tag)
  if tag == ns.People.DO_NOT_MESSAGE then
    return ns.Print("The tag %s stays, because sending depends on it.", tag)
  end
  UI.Confirm({
    title = "Delete this tag?",
    text = Text.escape(tag) .. " will be taken off everybody who has it.",
    accept = "Delete tag",
    onAccept = function()
      ns.People.deleteTag(tag)
    end,
  })
end

---@return Widget
function TagList.build()
  return UI.Table({
    width = 380,
    rows = function()
      return ns.Lists.keys(ns.db.tags)
    end,
    columns = {
      { title = "Tag", text = Text.escape },
      {
        title = "Category",
        width = 130,
        onClick = recategorise,
        text = function(tag)
          return Text.escape(ns.db.tags[tag])
        end,
      },
      { title = "", width = 70, text = "Delete", onClick = deleteTag },
    },
  })
end
